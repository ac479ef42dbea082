"""The one loop that handles every layout, so that each elementwise op compiles only a flat loop.

It walks the result in tiles. An operand that is strided, broadcast, transposed or of another dtype
is staged through a small buffer in scratch memory, and the op's flat loop runs on the tile.
"""

from typing import Any

import numpy as np

from ..runtime.context import scratch_memory
from ..runtime.primitives import (
    Pointer,
    address_of,
    call_entry,
    even_lanes,
    load,
    load_every,
    pointer_to,
    prefetch,
    stack,
    store,
    transpose_4x4,
)
from .reductions import run_sum

MAX_OPERANDS = 16
STAGE_BYTES = 256 * 1024
_FEW_COLUMNS = 8
_COLUMNS_AHEAD = 8  # the CPU does not foresee reads that are a whole row apart

# A plan is a header, the sizes of the outer dimensions, and a record for each operand, result first.
LOOP, OPERANDS, OUTER_RANK, ROWS, COLUMNS, TILE_ROWS, TILE_COLUMNS, IS_FLAT, HEADER = range(9)
# A record is these fields, then the outer strides. MOVE and CAST are addresses of loops, or 0.
ACCESS, ITEM_SIZE, WORKING_SIZE, MOVE, CAST, ROW_STRIDE, COLUMN_STRIDE, RECORD = range(8)
BY_VALUE, DIRECT, STAGED, SUMMED = range(4)  # a SUMMED result has one element for each tile


def move(
    start: int,
    stop: int,
    target: Pointer,
    source: Pointer,
    target_row: int,
    target_column: int,
    row: int,
    column: int,
    columns: int,
) -> None:
    """Copy a tile of `stop` rows between two layouts, each given by its row and column strides."""
    blocked_rows = blocked_columns = 0
    if row == 1 and target_column == 1 and column > 1:
        blocked_rows, blocked_columns = stop & -4, columns & -4
        for j in range(0, blocked_columns, 4):
            for i in range(0, blocked_rows, 4):
                prefetch(source + ((j + _COLUMNS_AHEAD + (i >> 2 & 3)) * column + i))
                transpose_4x4(source + (j * column + i), column, target + (i * target_row + j), target_row)
    if columns < _FEW_COLUMNS and not blocked_columns:  # as of pairs or of a pixel's channels
        for j in range(columns):
            for i in range(stop):
                target[i * target_row + j * target_column] = source[i * row + j * column]
        return
    for i in range(stop):
        line, target_line = source + i * row, target + i * target_row
        done = blocked_columns if i < blocked_rows else 0
        if target_column == 1:
            done += _pack_line(target_line + done, line + done * column, column, columns - done)
        while done < columns:
            target_line[done * target_column] = line[done * column]
            done += 1


def _pack_line(target: Any, source: Any, step: int, count: int) -> int:
    """Copy most of `count` elements that lie `step` apart, a vector at a time, and return how many."""
    if step == 0 and count:
        value = source[0]
        for j in range(count):
            target[j] = value
        return count
    if step == -1:
        for j in range(count):
            target[j] = source[-j]
        return count
    whole = count & -8
    if step == 1:
        for j in range(0, whole, 8):
            store(target + j, load(source + j, 8))
    elif step == 2 and count:
        whole = (count - 1) & -8  # the element after the last one may not exist
        for j in range(0, whole, 8):
            store(target + j, even_lanes(load(source + 2 * j, 16)))
    else:
        for j in range(0, whole, 8):
            store(target + j, load_every(source + j * step, step, 8))
    return whole


def add_up(start: int, stop: int, total: Pointer, stage: Pointer) -> None:
    """Sum a tile of `stop` elements."""
    total[0] = run_sum(stage, stop)


def _transfer(record: Any, place: int, stage: int, spare: int, size: Any, is_result: bool) -> None:
    """Fill an operand's stage from its place in memory, or empty the result's stage into its place."""
    rows, columns = size
    call = stack(np.int64, 8)
    packed = spare if record[CAST] else stage
    if is_result and record[CAST]:
        call[0], call[1] = packed, stage
        call_entry(record[CAST], call, 0, rows * columns)
    outside, inside = (0, 1) if is_result else (1, 0)
    call[outside], call[2 + 2 * outside], call[3 + 2 * outside] = (
        place,
        record[ROW_STRIDE],
        record[COLUMN_STRIDE],
    )
    call[inside], call[2 + 2 * inside], call[3 + 2 * inside] = packed, columns, 1
    call[6] = columns
    call_entry(record[MOVE], call, 0, rows)
    if not is_result and record[CAST]:
        call[0], call[1] = stage, packed
        call_entry(record[CAST], call, 0, rows * columns)


def _offset(plan: Any, record: Any, outer: int, row: int, column: int) -> int:
    offset = row * record[ROW_STRIDE] + column * record[COLUMN_STRIDE]
    for dim in range(plan[OUTER_RANK] - 1, -1, -1):
        offset += outer % plan[HEADER + dim] * record[RECORD + dim]
        outer //= plan[HEADER + dim]
    return offset * record[ITEM_SIZE]


def walk(words: Pointer, start: int, stop: int) -> None:
    """Compute tiles `start` to `stop`. `words` holds the plan, the result, the operands and the context."""
    plan = pointer_to(words, words[0])
    operands, tile_rows, tile_columns = plan[OPERANDS], plan[TILE_ROWS], plan[TILE_COLUMNS]
    records, record_length = plan + (HEADER + plan[OUTER_RANK]), RECORD + plan[OUTER_RANK]
    down, across = -(-plan[ROWS] // tile_rows), -(-plan[COLUMNS] // tile_columns)
    stages = address_of(scratch_memory(pointer_to(words, words[1 + operands]), np.uint8))
    stage_bytes = (tile_rows * tile_columns * 8 + 63) & -64
    spare = stages + operands * stage_bytes
    call, pitches = stack(np.int64, MAX_OPERANDS), stack(np.int64, MAX_OPERANDS)
    staged_from = stack(np.int64, MAX_OPERANDS)
    last_rows = last_columns = 0
    for tile in range(start, stop):
        band = tile // across
        outer, row, column = band // down, band % down * tile_rows, (tile - band * across) * tile_columns
        rows, columns = min(tile_rows, plan[ROWS] - row), min(tile_columns, plan[COLUMNS] - column)
        for i in range(operands):
            record = records + i * record_length
            place = words[1 + i] + _offset(plan, record, outer, row, column)
            call[i], pitches[i] = place, record[ROW_STRIDE] * record[ITEM_SIZE]
            if record[ACCESS] == STAGED:
                call[i], pitches[i] = stages + i * stage_bytes, columns * record[WORKING_SIZE]
                # A broadcast operand is often already there from the last tile.
                if i > 0 and (rows != last_rows or columns != last_columns or place != staged_from[i]):
                    _transfer(record, place, call[i], spare, (rows, columns), False)
                staged_from[i] = place
        if records[ACCESS] == SUMMED:
            call[0], pitches[0] = stages, columns * records[WORKING_SIZE]
        last_rows, last_columns = rows, columns
        if plan[IS_FLAT]:
            call_entry(plan[LOOP], call, 0, rows * columns)
        else:
            for _ in range(rows):
                call_entry(plan[LOOP], call, 0, columns)
                for i in range(operands):
                    call[i] += pitches[i]
        if records[ACCESS] == STAGED:
            _transfer(records, staged_from[0], stages, spare, (rows, columns), True)
        elif records[ACCESS] == SUMMED:
            call[0], call[1] = words[1] + 8 * tile, stages
            call_entry(records[MOVE], call, 0, rows * columns)
