; The start of each bank of cartridge.asm.
        * = $8000
        !word start, start
        !byte $c3, $c2, $cd, $38, $30
start   inc $d020
        jmp start
