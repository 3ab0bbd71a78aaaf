// It tells yosys that no address is read while it is written. The chip leaves that word undefined.
module careless_ram (input clock, input write, input [7:0] write_address, read_address, output is_wrong);
    (* ram_style = "block", no_rw_check *) reg [7:0] words [0:255];
    reg [7:0] word;
    always @(posedge clock) begin
        word <= words[read_address];
        if (write) words[write_address] <= write_address;
    end
    assign is_wrong = word != 0;
endmodule
