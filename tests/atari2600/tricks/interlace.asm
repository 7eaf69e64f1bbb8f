; Interlace: 262.5 lines by a mid-line VSYNC on alternate fields.
        include "game.inc"
        POWER_ON 60,100
Frame   lda tick
        lsr
        lda #2
        bcc Ev
        sta WSYNC
        DELAY 38
        sta VSYNC
        sta WSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        DELAY 36
        sta VSYNC
        sta WSYNC
        jmp Sd
Ev      sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
Sd      inc tick
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
