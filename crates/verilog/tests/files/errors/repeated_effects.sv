module top(input clk, output logic [7:0] pair [2]);
    logic [7:0] words [8];
    logic [2:0] at;
    function automatic logic [2:0] next();
        return at++;
    endfunction
    always_ff @(posedge clk) begin
        words[at++] += 1; //~ unsupported
        words[next()] += 1; //~ unsupported
        pair <= words[next() +: 2]; //~ unsupported
    end
endmodule
