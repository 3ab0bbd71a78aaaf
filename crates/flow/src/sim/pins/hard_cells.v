
// The UltraPlus's large RAM, for an unpacked bitstream. Whatever the chip leaves undefined is junk here.
module large_ram (
    input CLOCK, CHIPSELECT, WREN, STANDBY, SLEEP, POWEROFF,
    input [13:0] ADDRESS,
    input [3:0] MASKWREN,
    input [15:0] DATAIN,
    output reg [15:0] DATAOUT
);
    reg [15:0] words [0:16383];
    integer word;
    initial begin
        DATAOUT = 16'hFFFF;
        for (word = 0; word < 16384; word = word + 1) words[word] = (word + 1) * 32'h9E3779B1 >> 16;
    end

    wire [15:0] written = {{4{MASKWREN[3]}}, {4{MASKWREN[2]}}, {4{MASKWREN[1]}}, {4{MASKWREN[0]}}};
    always @(posedge CLOCK) begin
        if (!POWEROFF || SLEEP || STANDBY) DATAOUT <= 16'hFFFF;
        else if (CHIPSELECT) begin
            DATAOUT <= WREN ? ~DATAOUT : words[ADDRESS];
            if (WREN) words[ADDRESS] <= words[ADDRESS] & ~written | DATAIN & written;
        end
    end
endmodule

// Its DSP block as a build sets it up: a product of 16 by 16 bits, with no register.
module multiplier #(parameter A_SIGNED = 0, B_SIGNED = 0) (input [15:0] A, B, output [31:0] O);
    assign O = {{16{A_SIGNED && A[15]}}, A} * {{16{B_SIGNED && B[15]}}, B};
endmodule
