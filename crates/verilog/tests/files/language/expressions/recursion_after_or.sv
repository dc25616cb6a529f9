module top(input [3:0] a, output y);
    function automatic logic all_from(int at);
        return at == 4 || a[at] && all_from(at + 1);
    endfunction
    assign y = all_from(1);
endmodule
//> a=0b1110 -> y=1
//> a=0b1011 -> y=0
