<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/flyback">
    <file>kits/atari2600/engine/fb_driver.asm</file>
    <file>kits/atari2600/engine/fb_frame.asm</file>
    <file>kits/atari2600/engine/fb_kit.asm</file>
    <file>kits/atari2600/engine/fb_kit.inc</file>
    <file>kits/atari2600/engine/fb_objects.asm</file>
    <file>kits/atari2600/engine/fb_prepare.asm</file>
    <file>kits/atari2600/engine/fb_program.asm</file>
    <file>kits/atari2600/engine/fb_score.asm</file>
    <file>kits/atari2600/engine/fb_tia.inc</file>
    <file>kits/atari2600/engine/fb_trial.asm</file>
  </gresource>
</gresources>
