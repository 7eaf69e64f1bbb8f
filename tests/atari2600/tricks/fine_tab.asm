; Fine-adjust table read crosses a page on purpose.
; frames: 147
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #127
        sta WSYNC
        sec
Dv      sbc #15
        bcs Dv
        tay
        lda Fa-$F1,y
        sta HMP0
        sta RESP0
        sta WSYNC
        sta HMOVE
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        align 256
Fa      .byte $70,$60,$50,$40,$30,$20,$10,0,$F0,$E0,$D0,$C0,$B0,$A0,$90
        LIBRARY
