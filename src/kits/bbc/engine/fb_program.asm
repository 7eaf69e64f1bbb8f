; A program of the kit and a game. fb_main.asm goes on with the game's file, which supplies game_init and
; game_frame. SPDX-License-Identifier: 0BSD

        !source "fb_kit.inc"

; The disc's file is the program and then this, which moves it down over the filing system's pages.
FB_STARTER_AT = $5800
        * = FB_STARTER_AT
fb_starter
        sei
        bit FB_ECONET_OFF
        ldx #>(FB_STARTER_AT - fb_loaded_at + 255)
        ldy #0
.from   lda fb_loaded_at,y
.to     sta fb_image,y
        iny
        bne .from
        inc .from + 2
        inc .to + 2
        dex
        bne .from
        jmp fb_reset
fb_starter_end

        * = FB_KIT_AT
        !source "fb_kit.asm"
        !if FB_CODE_AT { * = FB_CODE_AT, overlay }
fb_game
fb_reset
        sei
        ldx #$FF
        txs
        jsr fb_init
        jsr game_init
fb_main_loop
        jsr fb_frame
        jsr game_frame
        +fb_call_hooks
        jmp fb_main_loop

!macro fb_finish {
fb_game_end
        !if fb_kit < fb_game { fb_image = fb_kit } else { fb_image = fb_game & $FF00 }
        !if fb_kit_end < fb_game_end { fb_image_end = fb_game_end } else { fb_image_end = fb_kit_end }
fb_loaded_at = FB_STARTER_AT - (fb_image_end - fb_image)
}
