
// The iCE40's block RAM, for an unpacked bitstream. It holds 256 words of 16 bits. Modes 1 to 3
// split each word into groups of 2, 4 or 8 bits, and the high address bits pick one bit of each group.
module SB_RAM40_4K #(
    parameter READ_MODE = 0, WRITE_MODE = 0, READS_ON_FALL = 0, WRITES_ON_FALL = 0,
    parameter [255:0] INIT_0 = 0, INIT_1 = 0, INIT_2 = 0, INIT_3 = 0,
    parameter [255:0] INIT_4 = 0, INIT_5 = 0, INIT_6 = 0, INIT_7 = 0,
    parameter [255:0] INIT_8 = 0, INIT_9 = 0, INIT_A = 0, INIT_B = 0,
    parameter [255:0] INIT_C = 0, INIT_D = 0, INIT_E = 0, INIT_F = 0
) (
    input RCLK, RCLKE, RE, WCLK, WCLKE, WE,
    input [10:0] RADDR, WADDR,
    input [15:0] MASK, WDATA,
    output reg [15:0] RDATA
);
    // The lowest bit of each group, and the place in a group of its data pin.
    function [15:0] groups(input integer mode);
        groups = mode == 0 ? 16'hFFFF : mode == 1 ? 16'h5555 : mode == 2 ? 16'h1111 : 16'h0101;
    endfunction
    function [2:0] data_pin(input integer mode);
        data_pin = mode == 3 ? 3 : mode == 2 ? 1 : 0;
    endfunction
    localparam [15:0] READ_GROUPS = groups(READ_MODE), WRITE_GROUPS = groups(WRITE_MODE);
    localparam [2:0] READ_PIN = data_pin(READ_MODE), WRITE_PIN = data_pin(WRITE_MODE);

    reg [4095:0] contents = {
        INIT_F, INIT_E, INIT_D, INIT_C, INIT_B, INIT_A, INIT_9, INIT_8,
        INIT_7, INIT_6, INIT_5, INIT_4, INIT_3, INIT_2, INIT_1, INIT_0
    };
    reg [15:0] words [0:255];
    integer word;
    initial begin
        // The chip leaves this undefined, so it is not the zero that a design would expect.
        RDATA = 16'hFFFF;
        for (word = 0; word < 256; word = word + 1) words[word] = contents[16 * word +: 16];
    end

    wire [2:0] write_bit = WADDR[10:8] & ((1 << WRITE_MODE) - 1);
    wire [15:0] written = WRITE_MODE == 0 ? ~MASK : WRITE_GROUPS << write_bit;
    wire [15:0] merged = words[WADDR[7:0]] & ~written | ((WDATA >> WRITE_PIN) << write_bit) & written;
    if (WRITES_ON_FALL) always @(negedge WCLK) begin if (WE && WCLKE) words[WADDR[7:0]] <= merged; end
    else always @(posedge WCLK) begin if (WE && WCLKE) words[WADDR[7:0]] <= merged; end

    // So is a bit that is read as it is written.
    wire [15:0] spoiled = WE && WCLKE && WADDR[7:0] == RADDR[7:0] ? written : 0;
    wire [2:0] read_bit = RADDR[10:8] & ((1 << READ_MODE) - 1);
    wire [15:0] read = socket.block_ram_is_ready ? (((words[RADDR[7:0]] ^ spoiled) >> read_bit) & READ_GROUPS) << READ_PIN : 0;
    if (READS_ON_FALL) always @(negedge RCLK) begin if (RE && RCLKE) RDATA <= read; end
    else always @(posedge RCLK) begin if (RE && RCLKE) RDATA <= read; end
endmodule
