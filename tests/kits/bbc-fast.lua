machine "bbc"
local art = "../../examples/cavern/"
local stone = class { height = 8, { "blue", "cyan", "black" }, { "red", "magenta", "black" }, { "green", "cyan", "black" } }
local leaves = class { by = "leaves", { "green", "yellow", "black" }, { "green", "red", "black" } }
local function cell(number, class, behind) return tile { art .. "tiles.png", cell = number, scale = { 2, 1 }, class = class, behind = behind } end
world { seed = 2 }
rock { ground = cell(3, stone), slope = cell(4, stone), floor = { cell(13, leaves), cell(9, nil, true), false }, ceiling = { cell(12) } }
water { y = 75.25 }
local explorer = sprite { art .. "explorer.png", frames = 5 }
sprite { art .. "bat.png", frames = 2, name = "bat", margin = 2 }
local fish = sprite { art .. "fish.png", frames = 2, name = "fish", margin = 2 }
for _, name in ipairs { "crystal", "key", "door", "lamp" } do sprite { art .. name .. ".png", name = name, margin = 1 } end
sprite { art .. "beam.png", frames = 2, name = "beam" }
object { explorer, x = 60, y = 116, joystick = true }
object { fish, x = 10, y = 20, dx = 1, dy = 3 }
for i = 1, 12 do item { fish, x = 80 + 2.3 * i, y = 64 + 1.4 * i, state = i } end
map { art .. "wreck.tmx", x = 76, y = 60 }
backdrop { x = 85, y = 68 }
score {}
