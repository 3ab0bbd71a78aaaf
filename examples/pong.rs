//! Pong on a VGA monitor, after Atari's game of 1972. You have the left bat, and the circuit has the right one.
//!
//! `cargo run --example pong -- play --web` plays it, and docs/course/6-pong.md explains it.

use std::process::ExitCode;

use icecade::prelude::*;

// In pixels.
const WIDTH: u64 = 640;
const HEIGHT: u64 = 480;
const BALL_SIZE: u64 = 8;
const BAT_WIDTH: u64 = 8;
const BAT_HEIGHT: u64 = 64;
const LEFT_BAT_X: u64 = 24;
const RIGHT_BAT_X: u64 = WIDTH - LEFT_BAT_X - BAT_WIDTH;
const NET_X: u64 = WIDTH / 2 - 1;
const SCORE_Y: u64 = 16;

// In pixels a frame. The circuit's bat is slower than the ball, so it can be beaten.
const BALL_SPEED: u64 = 4;
const PLAYER_SPEED: u64 = 4;
const RIVAL_SPEED: u64 = 3;

const BEEP_FRAMES: u64 = 4;

fn main() -> ExitCode {
    icecade::main_with_circuit("pong", Pong::default)
}

#[derive(LogicBlock, SmartDefault)]
struct Pong {
    clock: Signal<In, Clock>,
    button_up: Signal<In, Bit>,
    button_down: Signal<In, Bit>,
    vga_red: Signal<Out, Bit>,
    vga_green: Signal<Out, Bit>,
    vga_blue: Signal<Out, Bit>,
    vga_hsync: Signal<Out, Bit>,
    vga_vsync: Signal<Out, Bit>,
    buzzer: Reg<Bit, Out>,
    beam: VgaTiming,
    up: Synchronizer<Bit>,
    down: Synchronizer<Bit>,
    /// The top left corner of the ball, and the top of each bat.
    #[default(Reg::new(bits(WIDTH / 2)))]
    ball_x: Reg<Bits<10>>,
    ball_y: Reg<Bits<10>>,
    left_y: Reg<Bits<10>>,
    right_y: Reg<Bits<10>>,
    goes_left: Reg<Bit>,
    goes_up: Reg<Bit>,
    left_score: Reg<Bits<4>>,
    right_score: Reg<Bits<4>>,
    /// The frames for which the buzzer has yet to sound.
    beep: Reg<Bits<3>>,
}

#[kernel]
impl Logic for Pong {
    fn update(&mut self) {
        let up = self.up.sample(self.button_up.val());
        let down = self.down.sample(self.button_down.val());
        if self.beam.frame_ends.val() {
            self.move_the_bats(up, down);
            self.move_the_ball();
        }
        self.draw(self.beam.x.val(), self.beam.y.val());
        // The beam's line is a counter already, and its bit 5 changes some 1,000 times a second.
        self.buzzer.next = self.beep.val() != 0 && self.beam.y.val()[5];
    }
}

#[kernel]
impl Pong {
    fn move_the_bats(&mut self, up: Bit, down: Bit) {
        self.left_y.next = moved(self.left_y.val(), up, down, bits(PLAYER_SPEED));
        let (ball, middle) = (self.ball_y.val(), self.right_y.val() + BAT_HEIGHT / 2);
        let (is_above, is_below) = (ball + BALL_SIZE < middle, ball > middle);
        self.right_y.next = moved(self.right_y.val(), is_above, is_below, bits(RIVAL_SPEED));
    }

    fn move_the_ball(&mut self) {
        let (x, y) = (self.ball_x.val(), self.ball_y.val());
        if self.beep.val() != 0 {
            self.beep.next -= 1;
        }
        if y == 0 || y == HEIGHT - BALL_SIZE {
            self.goes_up.next = y != 0;
        }
        let meets_left = x == LEFT_BAT_X + BAT_WIDTH && is_level(y, self.left_y.val());
        let meets_right = x == RIGHT_BAT_X - BALL_SIZE && is_level(y, self.right_y.val());
        if meets_left || meets_right {
            self.goes_left.next = meets_right;
            self.beep.next = BEEP_FRAMES;
        }
        self.ball_x.next = stepped(x, self.goes_left.next);
        self.ball_y.next = stepped(y, self.goes_up.next);

        if x == 0 || x == WIDTH - BALL_SIZE {
            self.left_score.next += x != 0;
            self.right_score.next += x == 0;
            self.ball_x.next = WIDTH / 2;
        }
    }

    fn draw(&mut self, x: Bits<10>, y: Bits<10>) {
        let on_ball = x - self.ball_x.val() < BALL_SIZE && y - self.ball_y.val() < BALL_SIZE;
        let on_left = x - LEFT_BAT_X < BAT_WIDTH && y - self.left_y.val() < BAT_HEIGHT;
        let on_right = x - RIGHT_BAT_X < BAT_WIDTH && y - self.right_y.val() < BAT_HEIGHT;
        let on_net = x - NET_X < 2 && y[4];
        let is_left = on_left || on_score(WIDTH / 2 - 1 - x, y, self.left_score.val());
        let is_right = on_right || on_score(x - WIDTH / 2, y, self.right_score.val());

        let visible = self.beam.visible.val();
        self.vga_red.next = visible && (on_ball || on_net || is_right);
        self.vga_green.next = visible && (on_ball || on_net || is_left || is_right);
        self.vga_blue.next = visible && (on_ball || on_net || is_left);
        self.vga_hsync.next = self.beam.hsync.val();
        self.vga_vsync.next = self.beam.vsync.val();
    }
}

/// A bat's top after a frame. It stays on the screen.
#[kernel]
fn moved(top: Bits<10>, up: Bit, down: Bit, speed: Bits<10>) -> Bits<10> {
    if up && top >= speed {
        top - speed
    } else if down && top + speed <= HEIGHT - BAT_HEIGHT {
        top + speed
    } else {
        top
    }
}

#[kernel]
fn stepped(place: Bits<10>, goes_back: Bit) -> Bits<10> {
    if goes_back {
        place - BALL_SPEED
    } else {
        place + BALL_SPEED
    }
}

/// Whether the ball and a bat share a line of the screen.
#[kernel]
fn is_level(ball_y: Bits<10>, bat_y: Bits<10>) -> Bit {
    ball_y + (BALL_SIZE - 1) - bat_y < BAT_HEIGHT + BALL_SIZE - 1
}

/// A score is a row of squares, one in every 16 pixels from the net.
#[kernel]
fn on_score(from_the_net: Bits<10>, y: Bits<10>, score: Bits<4>) -> Bit {
    y - SCORE_Y < 8 && from_the_net[3] && from_the_net[4..10] < score as Bits<6>
}

#[cfg(test)]
mod tests {
    use icecade::testing::{Bench, netlist_tests};

    use super::*;

    const CYCLES_PER_FRAME: usize = 800 * 525;

    /// The ball is about to reach the player's side, near the bottom.
    fn attack(left_y: u64) -> Pong {
        Pong {
            ball_x: Reg::new(bits(LEFT_BAT_X + BAT_WIDTH)),
            ball_y: Reg::new(bits(400)),
            left_y: Reg::new(bits(left_y)),
            goes_left: Reg::new(true),
            ..Pong::default()
        }
    }

    #[test]
    fn the_edge_of_the_bat_sends_the_ball_back_with_a_beep() {
        for (left_y, goes_on) in [(407, false), (408, true)] {
            let mut pong = Bench::new(attack(left_y), |block| &mut block.clock);
            pong.steps(CYCLES_PER_FRAME + CYCLES_PER_FRAME / 10);
            assert_eq!(pong.goes_left.val(), goes_on);
            assert_eq!(pong.beep.val() == 0, goes_on);
        }
    }

    netlist_tests!(the_edge_of_the_bat_sends_the_ball_back_with_a_beep);
}
