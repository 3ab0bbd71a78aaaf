// A host that enters a wrong letter in `letters`, and prints each byte of the chip's answer in hex.
module host;
    localparam BIT = 70;  // cycles
    localparam MS = 8064;

    reg clock = 0;
    reg to_chip = 1;
    wire from_chip;
    top chip (.clock(clock), .uart_rx(to_chip), .uart_tx(from_chip));
    always #1 clock = !clock;

    // Sends a frame, and waits until the chip has answered with what it did.
    task send(input [47:0] frame);
        integer place, index;
        reg [9:0] bits;
        begin
            for (place = 5; place >= 0; place = place - 1) begin
                bits = {1'b1, frame[8*place+:8], 1'b0};
                for (index = 0; index < 10; index = index + 1) begin
                    to_chip = bits[index];
                    repeat (BIT) @(negedge clock);
                end
            end
            repeat (45 * MS) @(negedge clock);
            $display("answered");
        end
    endtask

    initial begin
        repeat (2 * MS) @(negedge clock);
        send(48'hF1_57_10_00_00_3B);  // select
        send(48'hF1_57_00_03_01_4D);  // switches 0, 1 and 7
        send(48'hF1_57_12_03_11_32);  // up and select, and the knob at 3
        send(48'hF1_57_20_00_00_64);  // reset
        $finish;
    end

    reg [7:0] received;
    always @(negedge from_chip) if ($time > 2) begin
        repeat (BIT / 2) @(negedge clock);
        repeat (8) begin
            repeat (BIT) @(negedge clock);
            received = {from_chip, received[7:1]};
        end
        $display("byte %h", received);
    end
endmodule
