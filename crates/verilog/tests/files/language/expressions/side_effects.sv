// An operand that assigns is worked out once, and not at all where the one before it decides.
module top(input a, input [4:0] v, output logic [4:0] anded, ored, implied, called, tested, chained, arm, output logic found);
    function automatic logic count();
        called++;
        return 1;
    endfunction
    function automatic logic count_twice();
        return count() & count();
    endfunction
    function automatic logic is_next();
        return v == chained++;
    endfunction

    always_comb begin
        {anded, ored, implied, called, tested, chained} = 0;
        if (a && anded++ == 0) ;
        if (a || ored++ == 0) ;
        if (a -> implied++ == 0) ;
        if (a && count_twice()) ;
        found = tested++ inside {3, 2, [0:1]};
        arm = is_next() ? 0 : is_next() ? 1 : is_next() ? 2 : is_next() ? 3 : is_next() ? 4 : is_next() ? 5
            : is_next() ? 6 : is_next() ? 7 : is_next() ? 8 : is_next() ? 9 : is_next() ? 10 : is_next() ? 11
            : is_next() ? 12 : is_next() ? 13 : is_next() ? 14 : is_next() ? 15 : is_next() ? 16 : is_next() ? 17 : 31;
    end
endmodule
//> a=0 v=2 -> anded=0 ored=1 implied=0 called=0 tested=1 found=1 arm=2 chained=3
//> a=1 v=16 -> anded=1 ored=0 implied=1 called=2 tested=1 found=1 arm=16 chained=17
//> v=20 -> arm=31 chained=18
