
// Stands in for the PLL, on a reference that already has its rate. Until it locks, it loses pulses at no steady pace.
module unsteady_pll #(parameter LOCK_CYCLES = 0) (input reference, output clock, output locked);
    reg [15:0] cycles = 0;
    assign locked = cycles == LOCK_CYCLES;
    always @(negedge reference) if (!locked) cycles <= cycles + 1;
    assign clock = reference & (locked | ^cycles);
endmodule
