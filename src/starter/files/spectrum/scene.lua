-- What is on the screen. "flyback build" turns it into a kit, and each name into an equate for game.asm.
machine "spectrum"

-- Three tiles, each 64 wide with two colours to a row of cells. A speed is in pixels a frame.
backdrop { "field.png", speed = 2,
  ceiling = { "clouds.png", speed = 1 },
  floor = { "ground.png", speed = 4 } }

panel "panel.png" -- 32 lines, which leaves 160 to scroll
score { x = 16, y = 176, digits = 5, colour = "bright white" }
area { "hearts", x = 216, y = 176, width = 24 } -- cells that game.asm colours
area { "notice", x = 64, y = 184, width = 128 }

-- Frames lie side by side. A sprite's two colours become those of the row that it is on.
local hare = sprite { "hare.png", name = "hare", frames = 3, one_way = true }
local carrot = sprite { "carrot.png", name = "carrot", one_way = true }
sprite { "hedgehog.png", name = "hedgehog", frames = 2, one_way = true }
sprite { "crow.png", name = "crow", frames = 2, one_way = true }

-- These come round again and again, each time as the next thing on game.asm's course.
for i = 1, 4 do
  object { carrot, name = "thing" .. i, x = 72 * i - 36, y = 124, hidden = i == 1 }
end
object { hare, name = "hare", x = 40, y = 121 }

code "game.asm"
