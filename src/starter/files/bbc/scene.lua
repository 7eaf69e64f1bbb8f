-- What is in the world. "flyback build" turns it into a kit, and each name into an equate for game.asm.
machine "bbc"

-- The world is measured in tiles of 16 x 32 pixels, and the screen shows 8 x 8 of them.
local LEFT, TOP = 16, 16 -- the reef's corner; game.asm has these too
screen { background = "cyan", follow = false } -- game.asm moves the camera
water { y = TOP + 2, colour = "blue", surface = "white" }

-- reef.tmx is a map for the editor Tiled. Its tiles are solid, but for the plants and the sky's.
for cell = 4, 9 do
  tile { "tiles.png", cell = cell, scale = { 2, 1 }, solid = false }
end
map { "reef.tmx", x = LEFT, y = TOP }

panel "panel.png"
area { "hearts", x = 2, width = 24 } -- game.asm draws here
score { x = 110, digits = 4, colour = "yellow" }

-- Frames lie side by side, and have three colours.
local submarine = sprite { "submarine.png", frames = 2 }
local pearl = sprite { "pearl.png", name = "pearl", margin = 1 }
local jellyfish = sprite { "jellyfish.png", name = "jellyfish", frames = 2, margin = 1 }

object { submarine, name = "submarine", x = 44, y = 92 }

-- A fixture lives in a cell, and takes one of the 16 slots only while it is near the screen.
for _, cell in ipairs { { 3, 6 }, { 9, 6 }, { 11, 6 }, { 17, 6 }, { 22, 5 } } do
  fixture { pearl, x = LEFT + cell[1], y = TOP + cell[2] }
end
for _, cell in ipairs { { 5, 4 }, { 8, 3 }, { 12, 4 }, { 14, 3 }, { 18, 5 }, { 20, 3 } } do
  fixture { jellyfish, x = LEFT + cell[1], y = TOP + cell[2] }
end

code "game.asm"
