`define TAPS 8'hB8
