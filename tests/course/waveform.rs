//! Draws a circuit's ports over time.

use serde_json::Value;

/// In pixels.
const NAMES_WIDTH: usize = 110;
const TRACE_WIDTH: usize = 600;
const ROW_HEIGHT: usize = 34;
const TRACE_HEIGHT: usize = 20;
const CHARACTER_WIDTH: usize = 8;

/// `panels` are lines of JSON, at even steps over `span_ms`.
pub fn svg(panels: &str, span_ms: u32, ports: &[&str]) -> String {
    let panels: Vec<Value> = (panels
        .lines()
        .map(|line| serde_json::from_str(line).unwrap()))
    .collect();
    let (width, height) = (
        NAMES_WIDTH + TRACE_WIDTH + 10,
        ROW_HEIGHT * (ports.len() + 1),
    );
    let mut picture = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace" font-size="13">
<rect width="100%" height="100%" fill="white"/>
"#
    );
    for (row, port) in ports.iter().enumerate() {
        let values: Vec<u64> = (panels
            .iter()
            .map(|panel| panel["ports"][port].as_u64().unwrap()))
        .collect();
        let low = ROW_HEIGHT * (row + 1) - 4;
        picture += &text(8, low - 5, "start", port);
        picture += &trace(&values, low);
    }
    picture += &text(NAMES_WIDTH, height - 10, "start", "0");
    picture += &text(
        NAMES_WIDTH + TRACE_WIDTH,
        height - 10,
        "end",
        &format!("{span_ms} ms"),
    );
    picture + "</svg>\n"
}

/// A bit is a line that is high or low, and a bus a row of boxes with their values.
fn trace(values: &[u64], low: usize) -> String {
    let (is_bus, high) = (values.iter().any(|&value| value > 1), low - TRACE_HEIGHT);
    let x = |sample: usize| NAMES_WIDTH + sample * TRACE_WIDTH / values.len();
    let (mut path, mut labels, mut start) = (String::new(), String::new(), 0);
    for spell in values.chunk_by(u64::eq) {
        let (left, right, label) = (x(start), x(start + spell.len()), format!("{:#x}", spell[0]));
        if is_bus {
            path += &format!("M{left} {high}H{right}V{low}H{left}Z");
            if right - left > label.len() * CHARACTER_WIDTH {
                labels += &text((left + right) / 2, low - 5, "middle", &label);
            }
        } else {
            let (y, pen) = (
                [low, high][spell[0] as usize],
                if start == 0 { 'M' } else { 'L' },
            );
            path += &format!("{pen}{left} {y}H{right}");
        }
        start += spell.len();
    }
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"#0b62c4\" stroke-width=\"1.5\"/>\n{labels}")
}

fn text(x: usize, y: usize, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\">{words}</text>\n")
}
