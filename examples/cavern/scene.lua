-- Cavern: find the six crystals, and bring them back to the wreck.
machine "bbc"
code "cavern.asm"

local earth = class { height = 32,
  { "red", "yellow", "black" }, { "red", "yellow", "black" }, { "red", "yellow", "black" },
  { "magenta", "white", "black" }, { "green", "yellow", "black" } }
local stone = class { height = 16,
  { "blue", "cyan", "black" }, { "red", "magenta", "black" }, { "green", "cyan", "black" },
  { "blue", "magenta", "black" }, { "red", "yellow", "black" } }
local metal = class { by = "half", { "cyan", "white", "blue" }, { "yellow", "white", "red" } }
local berries = class { by = "hash",
  { "green", "red", "black" }, { "green", "yellow", "black" }, { "green", "white", "black" }, { "cyan", "magenta", "black" } }
local caps = class { by = "flip", { "red", "white", "yellow" }, { "blue", "white", "cyan" } }
local foliage = class { by = "leaves", { "green", "yellow", "black" }, { "green", "red", "black" } }

local function cell(number, fields)
  fields[1], fields.cell, fields.scale = "tiles.png", number, { 2, 1 }
  return tile(fields)
end
local soil, bank = cell(1, { class = earth }), cell(2, { class = earth })
local boulders, scree = cell(3, { class = stone }), cell(4, { class = stone })
for number = 5, 7 do cell(number, { class = metal }) end
cell(9, { behind = true, name = "console" })
local bush = cell(10, { class = berries, solid = false })
local grass = cell(11, { solid = false })
local mushrooms = cell(12, { class = caps, solid = false })
cell(13, { class = foliage, solid = false })
cell(14, { solid = false })
cell(15, { solid = false })
local spikes = cell(16, { solid = false })
cell(17, { solid = false })
cell(18, { behind = true })

world { seed = 2, surface = 64 }
rock { ground = soil, slope = bank, floor = { bush, grass, false, grass, mushrooms, bush, false, grass },
  ceiling = { false, mushrooms, false, false } }
rock { y = 128, ground = boulders, slope = scree, floor = { spikes, false, mushrooms, false }, ceiling = { spikes, false } }
water { y = 197.5 }

local explorer = sprite { "explorer.png", frames = 5, name = "explorer" }
local shot = sprite { "shot.png", name = "shot" }
sprite { "bat.png", frames = 2, name = "bat", margin = 2 }
sprite { "fish.png", frames = 2, name = "fish" }
sprite { "crystal.png", name = "crystal", margin = 1 }
sprite { "key.png", name = "key", margin = 1 }
sprite { "door.png", name = "door", margin = 1 }
sprite { "beam.png", frames = 2, name = "beam", margin = 1 }
sprite { "lamp.png", name = "lamp", margin = 1 }
sprite { "blast.png", frames = 3, name = "blast", margin = 1, far = "drop" }

object { explorer, x = 68, y = 138, joystick = true, name = "explorer" }
object { shot, hidden = true, name = "shot" }

map { "wreck.tmx", x = 76, y = 60 }
map { "grotto.tmx", x = 40, y = 192 }
backdrop { x = 85, y = 60, name = "wreck" }
backdrop { x = 41, y = 192, name = "grotto" }

panel "panel.png"
area { "energy", x = 8, width = 32 }
area { "crystals", x = 54, width = 32 }
score { x = 102, colour = "yellow" }
