; The divide-by-15 loop straddles a page, so each turn takes 6 cycles and the ship lands too far right.
; expect: page-cross
        include "game.inc"
        POWER_ON 80,100
Frame   SYNC
        PUT TIM64T,43
        lda shipX
        jsr PlaceShip
        sta WSYNC
        sta HMOVE
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        org $F1F0 + 11*FAULT    ; as if the code above had grown
PlaceShip
        sta WSYNC
        sec
Divide  sbc #15
        bcs Divide              ; <- blame
        eor #7
        asl
        asl
        asl
        asl
        sta.w HMP0
        sta.w RESP0
        rts
        LIBRARY
