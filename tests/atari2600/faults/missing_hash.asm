; A constant is loaded without '#', which reads the TIA: the ship turns blue (fire button in bit 7).
; expect: open-bus-read
        include "game.inc"
YELLOW  = $1C
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        IF FAULT
        lda YELLOW              ; <- blame
        ELSE
        lda #YELLOW
        ENDIF
        sta COLUP0
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
