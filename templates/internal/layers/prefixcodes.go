package layers

import (
	"cmp"
	"math/bits"
	"slices"
)

// bitWriter packs numbers from their lowest bits up.
type bitWriter struct {
	out     []byte
	pending uint64
	held    int
}

func (w *bitWriter) write(value, width int) {
	w.pending |= uint64(value) << w.held
	for w.held += width; w.held >= 8; w.held -= 8 {
		w.out = append(w.out, byte(w.pending))
		w.pending >>= 8
	}
}

func (w *bitWriter) finish() []byte {
	w.write(0, 7)
	return w.out
}

// prefixCode has each symbol's bits, as they are written, and how many they are.
type prefixCode struct{ bits, widths []int }

func (w *bitWriter) writeSymbol(code prefixCode, symbol int) {
	w.write(code.bits[symbol], code.widths[symbol])
}

// writeCode makes the code for symbols that come so many times, and writes it.
func (w *bitWriter) writeCode(counts []int) prefixCode {
	const (
		longest          = 15
		longestForWidths = 7
	)
	if slices.Max(counts) == 0 {
		w.write(1, 4) // It is a simple code, whose one symbol is 0.
		return prefixCode{}
	}
	widths := codeWidths(counts, longest)
	// The widths are written in a code of their own, whose widths come in this order.
	order := []int{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	widthCounts := make([]int, len(order))
	for _, width := range widths {
		widthCounts[width]++
	}
	widthWidths := codeWidths(widthCounts, longestForWidths)
	w.write(0, 1) // It is not a simple code.
	w.write(len(order)-4, 4)
	for _, width := range order {
		w.write(widthWidths[width], 3)
	}
	w.write(0, 1) // Every symbol's width follows.
	widthCode := canonical(widthWidths)
	for _, width := range widths {
		w.writeSymbol(widthCode, width)
	}
	return canonical(widths)
}

// codeWidths is Huffman's method. It takes rare symbols for ever commoner until no code is too long.
func codeWidths(counts []int, longest int) []int {
	type branch struct {
		weight  int
		symbols []int
	}
	lighter := func(a, b branch) int { return cmp.Compare(a.weight, b.weight) }
	for least := 1; ; least *= 2 {
		var branches []branch
		for symbol, count := range counts {
			if count > 0 {
				branches = append(branches, branch{max(count, least), []int{symbol}})
			}
		}
		slices.SortStableFunc(branches, lighter)
		widths := make([]int, len(counts))
		if len(branches) == 1 {
			widths[branches[0].symbols[0]] = 1
		}
		for len(branches) > 1 {
			joined := branch{branches[0].weight + branches[1].weight, slices.Concat(branches[0].symbols, branches[1].symbols)}
			for _, symbol := range joined.symbols {
				widths[symbol]++
			}
			place, _ := slices.BinarySearchFunc(branches[2:], joined, lighter)
			branches = slices.Insert(branches[2:], place, joined)
		}
		if slices.Max(widths) <= longest {
			return widths
		}
	}
}

// canonical numbers the symbols in order, shortest codes first. The only symbol of a code takes no bits.
func canonical(widths []int) prefixCode {
	code := prefixCode{bits: make([]int, len(widths)), widths: widths}
	var next, used int
	for width := 1; width <= slices.Max(widths); width++ {
		next *= 2
		for symbol := range widths {
			if widths[symbol] == width {
				code.bits[symbol] = int(bits.Reverse16(uint16(next)) >> (16 - width))
				next++
				used++
			}
		}
	}
	if used == 1 {
		code.widths = make([]int, len(widths))
	}
	return code
}
