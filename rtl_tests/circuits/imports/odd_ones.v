module table_cell (input [1:0] pair, output lamp_red);
    SB_LUT4 #(.LUT_INIT(16'h6)) differs (.I0(pair[0]), .I1(pair[1]), .I2(1'b0), .I3(1'b0), .O(lamp_red));
endmodule

module latch (input a, output reg b);
    always @* if (a) b = !b;
endmodule

module ripple (input a, output reg b);
    reg half;
    always @(posedge a) half <= !half;
    always @(posedge half) b <= !b;
endmodule

module lonely (input a, output b);
    missing part (a, b);
endmodule

module loop (input a, output b);
    assign b = a ^ !b;
endmodule

module dispute (input a, input c, output b);
    assign b = a & c;
    assign b = a | c;
endmodule

module reader #(parameter FILE = "") (input a, output b);
    reg words [0:1];
    initial if (FILE != "") $readmemh(FILE, words);
    assign b = words[a];
endmodule
