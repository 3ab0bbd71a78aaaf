//! Pong on a VGA monitor. The left paddle obeys two buttons, and the right one follows the ball.

use icecade::prelude::*;

const WIDTH: u64 = 640;
const HEIGHT: u64 = 480;
const BALL_SIZE: u64 = 8;
const BALL_SPEED: u64 = 8;
const PADDLE_WIDTH: u64 = 8;
const PADDLE_HEIGHT: u64 = 64;
const PADDLE_SPEED: u64 = 4;
const LEFT_PADDLE_X: u64 = 16;
const RIGHT_PADDLE_X: u64 = WIDTH - 16 - PADDLE_WIDTH;
const NET_X: u64 = WIDTH / 2 - 1;

#[derive(LogicBlock, Default)]
pub struct Pong {
    clock: Signal<In, Clock>,
    button_up: Signal<In, Bit>,
    button_down: Signal<In, Bit>,
    vga_red: Signal<Out, Bit>,
    vga_green: Signal<Out, Bit>,
    vga_blue: Signal<Out, Bit>,
    vga_hsync: Signal<Out, Bit>,
    vga_vsync: Signal<Out, Bit>,
    /// The points that the left player has lost.
    led: Signal<Out, Bits<4>>,
    /// Where the ball is, across the screen.
    pmod: Signal<Out, Bits<8>>,
    beam: VgaTiming,
    ball_x: Reg<Bits<10>>,
    ball_y: Reg<Bits<10>>,
    goes_left: Reg<Bit>,
    goes_up: Reg<Bit>,
    left_y: Reg<Bits<10>>,
    right_y: Reg<Bits<10>>,
    misses: Reg<Bits<4>>,
}

#[kernel]
impl Logic for Pong {
    fn update(&mut self) {
        if self.beam.frame_ends.val() {
            self.move_the_ball();
            self.move_the_paddles();
        }

        let x = self.beam.x.val();
        let y = self.beam.y.val();
        let on_ball = x - self.ball_x.val() < BALL_SIZE && y - self.ball_y.val() < BALL_SIZE;
        let on_left = x - LEFT_PADDLE_X < PADDLE_WIDTH && y - self.left_y.val() < PADDLE_HEIGHT;
        let on_right = x - RIGHT_PADDLE_X < PADDLE_WIDTH && y - self.right_y.val() < PADDLE_HEIGHT;
        let on_net = x - NET_X < 2 && y[4];
        let visible = self.beam.visible.val();
        self.vga_red.next = visible && (on_ball || on_left);
        self.vga_green.next = visible && (on_ball || on_net);
        self.vga_blue.next = visible && (on_ball || on_right);
        self.vga_hsync.next = self.beam.hsync.val();
        self.vga_vsync.next = self.beam.vsync.val();
        self.led.next = self.misses.val();
        self.pmod.next = self.ball_x.val()[2..10];
    }
}

#[kernel]
impl Pong {
    fn move_the_ball(&mut self) {
        let x = self.ball_x.val();
        let y = self.ball_y.val();
        if !self.goes_left.val() {
            self.ball_x.next = x + BALL_SPEED;
            self.goes_left.next = x + BALL_SPEED + BALL_SIZE >= RIGHT_PADDLE_X;
        } else if x > LEFT_PADDLE_X + PADDLE_WIDTH {
            self.ball_x.next = x - BALL_SPEED;
        } else {
            self.goes_left.next = false;
            if y - self.left_y.val() >= PADDLE_HEIGHT {
                self.misses.next += 1;
            }
        }

        if self.goes_up.val() {
            self.ball_y.next = y - BALL_SPEED;
            self.goes_up.next = y > BALL_SPEED;
        } else {
            self.ball_y.next = y + BALL_SPEED;
            self.goes_up.next = y + BALL_SPEED + BALL_SIZE >= HEIGHT;
        }
    }

    fn move_the_paddles(&mut self) {
        let left = self.left_y.val();
        if self.button_up.val() && left > 0 {
            self.left_y.next = left - PADDLE_SPEED;
        } else if self.button_down.val() && left < HEIGHT - PADDLE_HEIGHT {
            self.left_y.next = left + PADDLE_SPEED;
        }

        let right = self.right_y.val();
        if self.ball_y.val() < right {
            self.right_y.next = right - BALL_SPEED;
        } else if self.ball_y.val() >= right + PADDLE_HEIGHT {
            self.right_y.next = right + BALL_SPEED;
        }
    }
}
