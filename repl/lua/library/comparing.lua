-- Comparing values by their contents, for `torch.Tester`. Each function returns how two differ, or nil.
local comparing = {}

local function shape(x) return x:dim() == 0 and 'empty' or table.concat(x:size():totable(), 'x') end

local function gap(distance, tolerance)
   if not (distance <= tolerance) then return ('max diff=%s, tolerance=%s'):format(distance, tolerance) end
end

function comparing.tensors(a, b, tolerance, ignores_shape)
   if a:type() ~= b:type() then return ('the types differ: %s and %s'):format(a:type(), b:type()) end
   if a:nElement() ~= b:nElement() or not (ignores_shape or a:isSameSizeAs(b)) then
      return ('the sizes differ: %s and %s'):format(shape(a), shape(b))
   end
   if a:nElement() == 0 then return nil end
   a, b = a:double(), b:double()
   return gap((a - b):abs():maskedFill(a:eq(b), 0):max(), tolerance) -- equal infinities are no distance apart
end

local function as_tensor(storage)
   return torch.getconstructortable((torch.typename(storage):gsub('Storage$', 'Tensor')))(storage)
end

local function tables(a, b, tolerance, visited)
   visited[a] = visited[a] or {}
   if visited[a][b] then return nil end
   visited[a][b] = true
   for _, keyed in ipairs {a, b} do
      for key in pairs(keyed) do
         local is_new = rawequal(keyed, a) or rawget(a, key) == nil
         local difference = is_new and comparing.values(rawget(a, key), rawget(b, key), tolerance, visited)
         if difference then return ('at key %s: %s'):format(tostring(key), difference) end
      end
   end
end

function comparing.values(a, b, tolerance, visited)
   local kind = type(a)
   if kind ~= type(b) or kind == 'userdata' and torch.type(a) ~= torch.type(b) then
      return ('the types differ: %s and %s'):format(torch.type(a), torch.type(b))
   end
   if torch.isTensor(a) then return comparing.tensors(a, b, tolerance) end
   if torch.isStorage(a) then return comparing.tensors(as_tensor(a), as_tensor(b), tolerance) end
   if kind == 'table' then return tables(a, b, tolerance, visited or {}) end
   if a == b then return nil end
   local values = ('%s and %s'):format(tostring(a), tostring(b))
   if kind ~= 'number' then return 'the values differ: ' .. values end
   local distance = gap(math.abs(a - b), tolerance)
   return distance and values .. ', ' .. distance
end

return comparing
