// What Verilog leaves to each tool: addresses outside a memory, arms that overlap, and a macro that may be set elsewhere.
`ifndef TAPS
`define TAPS 8'h11
`endif

module loose_ends (input clk, input [7:0] given, output reg [7:0] result);
    reg [7:0] ten [0:9], offset [4:11], four [0:3], six [0:5], file [0:63], arm;
    reg [5:0] place;
    initial begin six[0] = 1; six[1] = 22; six[5] = 255; end
    always @* begin
        arm = `TAPS;
        (* parallel_case *) case (1'b1)
            given[0]: arm = 8'h0f;
            given[1]: arm = result;
        endcase
    end
    always @(posedge clk) begin
        ten[given[3:0]] <= result;
        offset[given[4:1]] <= arm;
        four[given[5:2]] <= given;
        file[given[7:2]] <= result;
        place <= result[5:0];
        result <= ten[result[3:0]] + offset[given[7:4]] + four[result[7:4]] + six[given[2:0]] + file[place] + arm;
    end
endmodule
