//! Recognises rust-hdl's registers and memories, whose Verilog is text.
//!
//! A register can then be printed inline, and a memory gets the zeros that it holds in Rust.

use crate::literal::number_in_text;
use crate::memory::{Memory, ReadPort, Storage, WritePort};
use crate::part::{Body, Part};
use crate::value::Value;

const MOST_ADDRESS_BITS: usize = 20;

pub(super) fn recognise(part: &Part, text: &str) -> Option<Body> {
    let text: String = text.split_whitespace().collect();
    (register(part, &text).or_else(|| memory(part, &text))).or_else(|| table(part, &text))
}

/// A `ROM`, which is a `case`.
fn table(part: &Part, text: &str) -> Option<Body> {
    let arms = (text.strip_prefix("always@*case(address)")?).strip_suffix(";endcase")?;
    let (arms, otherwise) = arms.rsplit_once("default:data=")?;
    let read = ReadPort {
        clock: None,
        address: "address",
        data: "data",
    };
    let listed = arms
        .split_terminator(';')
        .map(|arm| arm.split_once(":data="));
    // Once the block has run, its output is no longer the default.
    let blank = Value::number(
        &part.signal(read.data)?.initial.ty,
        &number_in_text(otherwise)?,
    );
    filled(part, listed, &blank, Storage::Logic, read, None)
}

fn register(part: &Part, text: &str) -> Option<Body> {
    let start = text
        .strip_prefix("initialbeginq=")?
        .strip_suffix(";endalways@(posedgeclock)beginq<=d;end")?;
    let ty = &part.signal("q")?.initial.ty;
    (part.signals.len() == 3).then_some(Body::Register(Value::number(ty, &number_in_text(start)?)))
}

/// `DFFWithInit` is a `DFF` between two XORs with a constant.
pub(super) fn register_with_start(part: &Part) -> Option<Body> {
    let (Body::Register(inner), init) = (&part.parts.first()?.body, &part.signal("init")?.initial)
    else {
        return None;
    };
    let start = inner.bits().value()? ^ init.bits().value()?;
    Some(Body::Register(Value::number(&init.ty, &start.into())))
}

fn memory(part: &Part, text: &str) -> Option<Body> {
    const ROM_LOGIC: &str = "always@(posedgeclock)begindata<=mem[address];end";
    const RAM_LOGIC: &str = "always@(posedgeread_clock)beginread_data<=mem[read_address];end\
        always@(posedgewrite_clock)beginif(write_enable)beginmem[write_address]<=write_data;endend";
    let (contents, read, write) = if let Some(contents) = text.strip_suffix(ROM_LOGIC) {
        (
            contents,
            ReadPort {
                clock: Some("clock"),
                address: "address",
                data: "data",
            },
            None,
        )
    } else {
        let read = ReadPort {
            clock: Some("read_clock"),
            address: "read_address",
            data: "read_data",
        };
        let write = WritePort {
            clock: "write_clock",
            enable: "write_enable",
            stops_a_read: false,
            address: "write_address",
            data: "write_data",
            spared: None,
        };
        (text.strip_suffix(RAM_LOGIC)?, read, Some(write))
    };

    let (_declaration, filling) = contents.split_once(';')?;
    let filling = filling
        .trim_start_matches("initialbegin")
        .trim_end_matches("end");
    let listed = (filling.split(';').filter(|it| !it.is_empty()))
        .map(|assignment| assignment.strip_prefix("mem[")?.split_once("]="));
    filled(
        part,
        listed,
        &part.signal(read.data)?.initial,
        Storage::Any,
        read,
        write,
    )
}

/// `listed` has the literals of each address and its word, and `data` is the word of any other.
fn filled<'a>(
    part: &Part,
    listed: impl Iterator<Item = Option<(&'a str, &'a str)>>,
    data: &Value,
    storage: Storage,
    read: ReadPort,
    write: Option<WritePort>,
) -> Option<Body> {
    let blank = data.bits().value()?.clone();
    let address_bits = part.signal(read.address)?.initial.ty.width();
    if address_bits > MOST_ADDRESS_BITS {
        let cause = format!(
            "an address of {address_bits} bits has more words than any chip: make it narrower, or write a `match`"
        );
        return Some(Body::Refused(cause, None));
    }
    let mut words = vec![blank.clone(); 1 << address_bits];
    for entry in listed {
        let (address, word) = entry?;
        let address = usize::try_from(number_in_text(address)?).ok()?;
        let word = Value::number(&data.ty, &number_in_text(word)?);
        *words.get_mut(address)? = word.bits().value()?.clone();
    }
    let memory = Memory {
        words,
        blank,
        storage,
        read,
        write,
    };
    Some(Body::Memory(None, memory))
}
