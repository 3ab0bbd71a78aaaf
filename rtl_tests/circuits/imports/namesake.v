module scrambler (output b);
    assign b = 1;
endmodule
