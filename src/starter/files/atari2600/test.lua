-- "make test" plays the game on an emulated console.
local game = start "scene.lua"
game:run_to "game_frame" -- each test begins here

-- An object's row in one of the kit's tables.
local function row(name, object) return game:symbol(name) + game:symbol("OBJECT_" .. object) end
local function x(object) return game:peek(row("fb_x", object)) end

test("the stick drives the tank, as far as the edges", function()
  game:press("p1.left", 100)
  expect(x "TANK", game:symbol "LEFT_EDGE")
  game:poke(row("fb_x", "TANK"), 130)
  game:press("p1.right", 30)
  expect(x "TANK", game:symbol "RIGHT_EDGE")
end)

test("the saucer turns round at the edge", function()
  game:poke(row("fb_x", "SAUCER"), 130)
  game:run(30)
  assert(x "SAUCER" > 100 and x "SAUCER" < 130, "it is not on its way back")
end)

test("a shot that misses scores nothing, and one that hits scores a point", function()
  game:poke("saucer_dx", 0)
  game:press "p1.fire"
  game:run(50)
  expect(game:peek "points", 0, "after a miss")
  game:poke(row("fb_x", "SAUCER"), x "TANK")
  game:press "p1.fire"
  game:run(30)
  expect(game:peek "points", 1, "after a hit")
end)

test("a bomb costs a life; after the last, night falls until fire is pressed", function()
  for left = game:symbol "LIVES" - 1, 0, -1 do
    game:poke(row("fb_x", "SAUCER"), x "TANK" - 6)
    game:run_to "burn_tank"
    expect(game:peek "lives", left, "lives")
    game:run(game:peek "tank_blast")
  end
  expect(game:peek "fb_backdrop", game:symbol "BACKDROP_NIGHT", "the backdrop")
  game:press "p1.fire"
  expect(game:peek "lives", game:symbol "LIVES", "lives")
  expect(game:peek "fb_backdrop", game:symbol "BACKDROP_DUSK", "the backdrop")
end)

test("it keeps up with the beam", function()
  game:hold("p1.fire", "p1.left")
  game:expect_clean(120)
end)
