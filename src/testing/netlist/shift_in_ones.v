// A yosys techmap rule: where a slice runs past the top bit, it reads ones instead of undefined bits.
(* techmap_celltype = "$shiftx" *)
module shift_in_ones (A, B, Y);
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
    input [A_WIDTH-1:0] A;
    input [B_WIDTH-1:0] B;
    output [Y_WIDTH-1:0] Y;
    wire [A_WIDTH-1:0] inverted = ~A;
    wire [Y_WIDTH-1:0] shifted = inverted >> B;
    assign Y = ~shifted;
endmodule
