; A 4K cartridge of the kit and a game. The macro FB_THE_GAME supplies game_init and game_frame.
; SPDX-License-Identifier: 0BSD

        include "fb_tia.inc"
        include "fb_kit.inc"

; The game declares its variables after "SEG.U variables", and goes back with "SEG code".
        SEG.U variables
        IF FB_VARIABLES_AT
        ORG FB_VARIABLES_AT
        ELSE
        ORG fb_ram_end
        ENDIF
fb_game_ram

; Fills up to an address. If that is already passed, the labels show Flyback the overlap.
        MAC FB_SKIP_TO
        IF . < {1}
        ds {1} - .,$FF
        ENDIF
        ENDM

        MAC FB_PLACE_GAME
        FB_SKIP_TO FB_CODE_AT
fb_game
fb_reset
        sei
        cld
        ldx #$FF
        txs
        jsr fb_init
        jsr game_init
fb_main_loop
        jsr fb_frame
        jsr game_frame
        jmp fb_main_loop
        FB_THE_GAME
        SEG code
fb_game_end
        ENDM

        SEG code
        ORG $F000
        IF FB_CODE_AT > 0 && FB_CODE_AT < FB_ROM_AT
        FB_PLACE_GAME
        FB_SKIP_TO FB_ROM_AT
        include "fb_kit.asm"
        ELSE
        FB_SKIP_TO FB_ROM_AT
        include "fb_kit.asm"
        FB_PLACE_GAME
        ENDIF

        IF . <= $FFFC
        ORG $FFFC
        .word fb_reset, fb_reset
        ENDIF

        SEG.U variables
fb_game_ram_end
