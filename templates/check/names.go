package check

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates/internal/render"
)

// nameChecker looks in a club's templates for names that mean nothing.
type nameChecker struct {
	// all is the built-in sources and the club's together.
	all    []render.Source
	fields map[string]bool
	// called holds the names of the templates that the club's own call.
	called   map[string]bool
	mistakes []error
}

// checkNames reports every unknown folder, field and template in a club's own files.
// If there is none, it reports the first template that nothing would ever run.
func checkNames(builtIn, own []render.Source, fields map[string]bool) error {
	c := &nameChecker{all: slices.Concat(builtIn, own), fields: fields, called: map[string]bool{}}
	for _, src := range own {
		if !slices.ContainsFunc(builtIn, func(b render.Source) bool { return b.Rules == src.Rules }) {
			c.mistakes = append(c.mistakes, fmt.Errorf("%s: no game's templates are in a folder called %s", src.Path, src.Rules))
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(src.Trees)) {
			c.walk(src, src.Trees[name], src.Trees[name].Root)
		}
	}
	if c.mistakes != nil {
		return errors.Join(c.mistakes...)
	}
	for _, src := range own {
		for _, name := range slices.Sorted(maps.Keys(src.Trees)) {
			isTerm := !src.IsHTML && strings.HasPrefix(name, render.TermPrefix)
			if !isTerm && !c.called[name] && !defined(builtIn, src.Rules, name, src.IsHTML) {
				return fmt.Errorf("%s: %q replaces no template of this folder and kind of file, and nothing calls it%s",
					src.Path, name, whereBuiltIn(builtIn, name))
			}
		}
	}
	return nil
}

// defined reports whether any of some files has a template that one game's files could call.
func defined(sources []render.Source, rules, name string, isHTML bool) bool {
	return slices.ContainsFunc(sources, func(src render.Source) bool {
		visible := src.Rules == "" || src.Rules == rules
		return visible && src.IsHTML == isHTML && src.Trees[name] != nil
	})
}

// whereBuiltIn returns a clause that names the file of a built-in template, or nothing if there is no such template.
func whereBuiltIn(builtIn []render.Source, name string) string {
	for _, src := range builtIn {
		if src.Trees[name] != nil {
			return "; the built-in one is in " + src.Path
		}
	}
	return ""
}

func (c *nameChecker) walk(src render.Source, tree *parse.Tree, node parse.Node) {
	report := func(format string, args ...any) {
		where, _ := tree.ErrorContext(node)
		c.mistakes = append(c.mistakes, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
	}
	call := func(name string, isHTML bool) {
		c.called[name] = true
		if !defined(c.all, src.Rules, name, isHTML) {
			report("there is no template called %q", name)
		}
	}
	var fields []string
	switch n := node.(type) {
	case *parse.FieldNode:
		fields = n.Ident
	case *parse.VariableNode:
		fields = n.Ident[1:]
	case *parse.ChainNode:
		fields = n.Field
	case *parse.TemplateNode:
		call(n.Name, src.IsHTML)
	case *parse.CommandNode:
		if name, ok := borrowedText(n); ok {
			call(name, false)
		}
	}
	for _, field := range fields {
		if c.fields[field] {
			continue
		}
		if near, ok := spelling.Nearest(field, slices.Sorted(maps.Keys(c.fields))); ok {
			report("nothing has a field called %s; did you mean %s?", field, near)
		} else {
			report("nothing has a field called %s", field)
		}
	}
	for _, child := range branches(node) {
		c.walk(src, tree, child)
	}
}

// borrowedText returns the text template that a call of words or prose names.
func borrowedText(command *parse.CommandNode) (string, bool) {
	function := command.Args[0].String()
	if len(command.Args) < 2 || function != "words" && function != "prose" {
		return "", false
	}
	name, ok := command.Args[1].(*parse.StringNode)
	if !ok {
		return "", false
	}
	return name.Text, true
}

// branches lists the nodes directly under one.
func branches(node parse.Node) (children []parse.Node) {
	var fork *parse.BranchNode
	switch n := node.(type) {
	case *parse.ListNode:
		return n.Nodes
	case *parse.CommandNode:
		return n.Args
	case *parse.ActionNode:
		return []parse.Node{n.Pipe}
	case *parse.ChainNode:
		return []parse.Node{n.Node}
	case *parse.TemplateNode:
		if n.Pipe != nil {
			return []parse.Node{n.Pipe}
		}
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			children = append(children, command)
		}
	case *parse.IfNode:
		fork = &n.BranchNode
	case *parse.RangeNode:
		fork = &n.BranchNode
	case *parse.WithNode:
		fork = &n.BranchNode
	}
	if fork == nil {
		return children
	}
	children = []parse.Node{fork.Pipe, fork.List}
	if fork.ElseList != nil {
		children = append(children, fork.ElseList)
	}
	return children
}

// fieldCollector gathers the names of the fields and methods that can be reached from some types.
type fieldCollector struct {
	names map[string]bool
	seen  map[reflect.Type]bool
}

func (f fieldCollector) add(t reflect.Type) {
	if t == nil || f.seen[t] {
		return
	}
	f.seen[t] = true
	for _, receiver := range []reflect.Type{t, reflect.PointerTo(t)} {
		for method := range receiver.Methods() {
			f.names[method.Name] = true
			f.add(method.Type)
		}
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		f.add(t.Elem())
	case reflect.Func:
		for out := range t.Outs() {
			f.add(out)
		}
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() {
				f.names[field.Name] = true
				f.add(field.Type)
			}
		}
	default:
	}
}
