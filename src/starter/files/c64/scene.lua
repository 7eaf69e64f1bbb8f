-- What is on the screen. "flyback build" turns it into a kit, and each name into an equate for game.asm.
machine "c64"

-- From the top down. A panel stands still, and a band scrolls at its speed, in pixels a frame.
panel { "sky.png", y = 0 }
band { "clouds.png", y = 72, speed = 0.25 }
band { "towers.png", y = 104, speed = 0.5 }
band { "town.png", y = 136, speed = 1 }
band { "river.png", y = 168, speed = 1.5 }
panel { "panel.png", y = 184 }

score { x = 56, y = 192, digits = 5, colour = "white" }
area { "notice", x = 120, y = 192, width = 128 } -- cells that game.asm colours
area { "hearts", x = 272, y = 192, width = 24 }

-- Frames lie side by side. All sprites share two of their three colours.
local balloon = sprite { "balloon.png", one_way = true }
local basket = sprite { "basket.png", name = "basket", frames = 2, one_way = true }
local plane = sprite { "plane.png", frames = 2, one_way = true }
local star = sprite { "star.png", frames = 2, one_way = true }

object { balloon, name = "balloon", x = 56, y = 50 }
object { basket, name = "basket", x = 56, y = 71 }

-- Ten objects share the eight hardware sprites. Each plane keeps to its height, so no line has too many.
for i, x in ipairs { 150, 300, 220, 316 } do
  object { plane, name = "plane" .. i, x = x, y = 38 * i - 24 }
end
for i, y in ipairs { 66, 110, 36, 84 } do
  object { star, name = "star" .. i, x = 50 + 64 * i, y = y }
end

code "game.asm"
