; A diagonal colour split drawn by a clockslide.
        include "game.inc"
        POWER_ON 60,100
        PUT $91,>Sl
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    tya
        lsr
        lsr
        lsr
        lsr
        lsr
        sta $90
        ldx #$44
        sta WSYNC
        sty COLUBK
        DELAY 20
        jmp ($90)
        align 256
Sl      .byte $C9,$C9,$C9,$C9,$C9,$C9,$C9,$C5,$EA
        stx COLUBK
        dey
        bne Ln2
        jmp Done
Ln2     jmp Line
Done    OVERSCAN
        LIBRARY
