-- The `optim` package.
local bridge = ...
local optim = bridge.import('optim', rawget(_G, 'optim') or {})

-- An optimiser's settings and state are dicts to Python, even while they are empty.
for name, optimiser in pairs(optim) do
   if type(optimiser) == 'function' then
      optim[name] = function(...)
         for at = 1, select('#', ...) do
            local argument = select(at, ...)
            if type(argument) == 'table' and #argument == 0 then bridge.records[argument] = true end
         end
         return optimiser(...)
      end
   end
end

return optim
