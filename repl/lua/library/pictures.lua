-- What the parts of the `image` package share.
local raise = (...).raise
local pictures = {}

function pictures.checked(x)
   if not torch.isTensor(x) then raise('image: expected a tensor, got %s', torch.type(x)) end
   if x:dim() ~= 2 and x:dim() ~= 3 then raise('image: expected a 2D or 3D tensor, got %dD', x:dim()) end
   return x
end

-- The height and the width.
function pictures.extent(x) return x:size(pictures.checked(x):dim() - 1), x:size(x:dim()) end

function pictures.with_channels(x)
   return x:dim() == 3 and x or x:contiguous():view(1, x:size(1), x:size(2))
end

function pictures.deliver(destination, result) return destination:resize(result:size()):copy(result) end

-- `body(source, ...)`, which can also be called with a destination before its arguments.
function pictures.with_destination(body)
   return function(first, second, ...)
      if not torch.isTensor(second) then return body(first, second, ...) end
      return pictures.deliver(first, body(second, ...))
   end
end

-- An image in a type that has fractions: itself, or a Float copy.
function pictures.real(x) return x:type() == 'torch.DoubleTensor' and x or x:float() end

-- A new result in the type of its source. Bytes are rounded, and saturate.
function pictures.like(source, result)
   if source:type() == 'torch.ByteTensor' then result:add(0.5):clamp(0, 255) end
   return result:typeAs(source)
end

return pictures
