`include "widths.vh"

module scrambler #(parameter START = 1) (input clk, input rst_n, output reg [7:0] state = START);
    always @(posedge clk or negedge rst_n)
        if (!rst_n) state <= START;
        else state <= state >> 1 ^ (state[0] ? `TAPS : 8'h00);
endmodule
