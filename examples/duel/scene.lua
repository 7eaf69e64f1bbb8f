-- Duel: two ships, a missile each, and a comet that either can knock towards the other.
machine "atari2600"

screen { background = "#000000" }
score { players = 2, colour = { 0x38, 0xA8 } }
border { colour = 0x74, height = 4 }
backdrop { "rocks.png" }
backdrop { "station.png" }

local red = sprite { "red.png", frames = 2, name = "red" }
local blue = sprite { "blue.png", frames = 2, name = "blue" }
sprite { "blast.png", frames = 2, name = "blast" } -- no object starts with it, so either can wear it

object { red, name = "red", x = 12, y = 100 }
object { blue, name = "blue", x = 140, y = 100, flip = "x" }
missile { name = "red_shot", width = 4, height = 2, colour = 0x0E, hidden = true }
missile { name = "blue_shot", width = 4, height = 2, colour = 0x0E, hidden = true }
ball { name = "comet", x = 78, y = 60, width = 4, height = 6 }

code "duel.asm"
hook { "sound", cycles = 80 }
