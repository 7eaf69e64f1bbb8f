; The kit's constants, variables and macros. Include it after the registers' names and before any code.
; SPDX-License-Identifier: 0BSD

; In fb_flags.
FB_SHOWN        = $80
FB_MIRRORED     = $08

; From fb_read_stick.
FB_RIGHT        = $80
FB_LEFT         = $40
FB_DOWN         = $20
FB_UP           = $10
FB_FIRE         = $08

; How the kernel finds an object's row.
FB_UNUSED       = 0
FB_BY_COUNTER   = 1
FB_BY_POINTER   = 2
FB_BY_COMPARE   = 3

        include "fb_scene.inc"

; Moves on to the next page if so many bytes would cross into it.
        MAC FB_IN_ONE_PAGE
        IF [. & $FF] + {1} > $100
        ALIGN $100,$FF
        ENDIF
        ENDM

; Sets the timer so that FB_AWAIT_TIMER ends so many lines after the start of this one.
; It must follow a WSYNC and one 3-cycle store. The timer is written twice, because a write
; on the very cycle that it wraps leaves it running at full speed.
        MAC FB_SET_TIMER
        lda #[[{1}] * 76 - 13 - 13] / 64
        sta TIM64T
        sta TIM64T
        ENDM

        MAC FB_AWAIT_TIMER
.wait   bit TIMINT
        bpl .wait
        sta WSYNC
        ENDM
