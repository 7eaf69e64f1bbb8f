        org $8000
COUNT   equ 2
poke    macro where, value
        local store
        ld a,value
store:  ld (where),a
        endm
start:  poke spare, 1
        rept COUNT, turn
        ld b,turn
        endm
        irp register, b, c
        inc register
        endm
        if COUNT > 1
        ld ix,text
        else
        nop
        endif
        proc
        local again
again:  ld a,(ix+1)
        call work
        djnz again
        endp
        ld hl,(vector)
        jp (hl)
        include "part.inc"
work:   push bc
        pop bc
        ret
vector: defw start
text:   db "some text", 0
        incbin "part.inc"
spare:  ds COUNT * 2
        end start
