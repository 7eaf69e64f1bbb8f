; A bad vector lands in zero-filled ROM: BRK restarts the game.
; expect: wild-jump
; frames: 140
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        cmp #100
        bne Skipped
        jmp (Vc)                ; <- blame
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Vc      .word Skipped+FAULT*[Z-Skipped]
        align 256
Z       ds 256,0
        LIBRARY
