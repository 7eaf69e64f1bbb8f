-- What is on the screen. "flyback build" turns it into a kernel, and each name into an equate for game.asm.
machine "atari2600"

score { players = 2, colour = { 0x1C, 0x4A } } -- points on the left, lives on the right

-- A backdrop is 40 blocks across, with two colours to a row. These are mirrored, which costs least.
backdrop { "dusk.png", name = "dusk" }
backdrop { "night.png", name = "night" }

-- Frames lie side by side. A sprite can have a colour to each row, but here the backdrop has that time.
local tank = sprite { "tank.png", name = "tank", frames = 2 }
local saucer = sprite { "saucer.png", name = "saucer", frames = 3, stretch = 2 }
sprite { "blast.png", name = "blast", frames = 2 } -- no object starts with it, so either can wear it

object { tank, name = "tank", x = 76, y = 166 }
object { saucer, name = "saucer", x = 20, y = 52 }
missile { name = "shot", width = 1, height = 8, hidden = true }
missile { name = "bomb", width = 2, height = 6, hidden = true }

code "game.asm"
hook { "sound", cycles = 40 } -- called once a frame; the build fails if it takes longer
