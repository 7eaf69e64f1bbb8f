; The blanking timer is started after logic of varying length, so every eighth frame is longer.
; expect: unstable-frame
        include "game.inc"
trail   = $90
        POWER_ON 60,100
Frame   SYNC
        IF !FAULT
        PUT TIM64T,43
        ENDIF
        lda tick
        and #7
        bne Still
        ldx #6                  ; the ship takes a step; age its trail
Age     lda trail,x
        sta trail+1,x
        dex
        bpl Age
        lda shipX
        sta trail
        eor #1
        sta shipX
Still
        IF FAULT
        lda #43
        sta TIM64T              ; <- blame
        ENDIF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
