; The header and the directory of a .d64, and a program in the sector after them, for acme.
        * = 0
        !byte 18, 1, 'A'
        !fill $100 - *
        !text 0, $ff, $82, 18, 2, "GAME"
        !fill 12, $a0
        !fill $200 - *
        !byte 18, 3
        !binary "game.prg"
        !fill $300 - *
        !byte 0, 9
        !fill $400 - *
