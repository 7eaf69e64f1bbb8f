; VSYNC is skipped on every 64th frame.
; expect: unstable-frame
; frames: 80
        include "game.inc"
        POWER_ON 60,100
Frame   lda tick
        and #63
        cmp #63
        IF FAULT
        beq No                  ; <- blame
        ELSE
        nop
        ENDIF
        lda #2
        bne Go
No      lda #0
Go      sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
        inc tick
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
