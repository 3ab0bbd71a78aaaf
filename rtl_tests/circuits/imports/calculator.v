// Much of what Verilog can say, with signs, widths and a memory that has two write ports.
module calculator #(parameter WIDTH = 4, START = 1, parameter [23:0] NAME = "abc") (
    input clk,
    input rst_n,
    input [WIDTH-1:0] given,
    output reg [WIDTH-1:0] RESULT,
    output spare
);
    wire [7:0] noise;
    scrambler #(.START(START)) source (.clk(clk), .rst_n(rst_n), .state(noise));

    reg [WIDTH-1:0] words [4:11];
    reg signed [WIDTH-1:0] a;
    wire signed [4:0] b = noise[7:3];
    always @(posedge clk) begin
        a <= given;
        words[4 + noise[2:0]] <= RESULT;
        if (a[0]) words[5][1:0] <= a[2:1];
        case (noise[3:0])
            0: RESULT <= a * b;
            1: RESULT <= a >>> noise[6:4];
            2: RESULT <= a < b;
            3: RESULT <= a / $signed({b, 1'b1});
            4: RESULT <= $unsigned(a) % 7;
            5: RESULT <= NAME[a[3:0] +: 8];
            6: RESULT <= {^a, ~&b, a >= b, $unsigned(a) > b};
            7: RESULT <= -a << b[1:0];
            8, 9: RESULT <= words[4 + a[2:0]];
            default: RESULT <= RESULT + a - b;
        endcase
    end
    assign spare = ^noise;
endmodule
