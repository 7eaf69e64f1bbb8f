; A routine in RAM that ends with BRK, whose handler goes back to the caller.
        include "game.inc"
        POWER_ON 60,100
        PUT $A0,$E6             ; inc $90, then the cleared byte after it
        PUT $A1,$90
Frame   SYNC
        PUT TIM64T,43
        jsr $00A0
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Break   pla
        pla
        pla
        rts
Place   sta WSYNC
        sta RESP0
        rts
Kernel  LINES 192
        rts
        org $FFFC
        .word $F000,Break
