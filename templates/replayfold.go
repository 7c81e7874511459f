package templates

import (
	"fmt"
	html "html/template"
	"slices"
	"strings"

	markup "golang.org/x/net/html"
)

// worthFolding is the length from which an element takes more room than the marks that stand for it.
const worthFolding = 100

// fold writes the views of one step so that an element which several have is written once. It is marked data-kept
// where it first comes, and in later views a template marked data-same stands for it.
func fold(views []RenderedView) {
	type place struct{ view, piece int }
	first := map[string]place{}
	marks := map[place]int{}
	pieces := make([][]string, len(views))
	for v, view := range views {
		pieces[v] = topElements(string(view.HTML))
		for i, piece := range pieces[v] {
			if len(piece) < worthFolding || piece[0] != '<' {
				continue
			}
			kept, seen := first[piece]
			if !seen {
				first[piece] = place{v, i}
			}
			if !seen || kept.view == v {
				continue
			}
			if marks[kept] == 0 {
				marks[kept] = len(marks) + 1
				nameEnds := strings.IndexAny(piece, " \t\n/>")
				pieces[kept.view][kept.piece] = fmt.Sprintf(`%s data-kept="%d"%s`, piece[:nameEnds], marks[kept], piece[nameEnds:])
			}
			pieces[v][i] = fmt.Sprintf(`<template data-same="%d"></template>`, marks[kept])
		}
	}
	for v := range views {
		views[v].Folded = html.HTML(strings.Join(pieces[v], "")) // It is cut from HTML that was escaped.
	}
}

var voidElements = strings.Fields("area base br col embed hr img input link meta source track wbr")

// topElements cuts HTML into its outermost elements and the text between them. It leaves whole any whose tags do not pair up.
func topElements(text string) (pieces []string) {
	tokens := markup.NewTokenizer(strings.NewReader(text))
	var open []string
	var from, to int
	for kind := tokens.Next(); kind != markup.ErrorToken; kind = tokens.Next() {
		to += len(tokens.Raw())
		name, _ := tokens.TagName()
		switch {
		case kind == markup.StartTagToken && !slices.Contains(voidElements, string(name)):
			open = append(open, string(name))
		case kind == markup.EndTagToken && len(open) > 0 && open[len(open)-1] == string(name):
			open = open[:len(open)-1]
		case kind == markup.EndTagToken:
			return []string{"\n" + text}
		}
		if len(open) == 0 {
			pieces = append(pieces, text[from:to])
			from = to
		}
	}
	if from < len(text) {
		return []string{"\n" + text}
	}
	return pieces
}
