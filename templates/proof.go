package templates

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"text/template/parse"

	"github.com/induna/induna/engine/spelling"
)

// Proofread finds what is wrong with a club's templates before any letter needs
// them. It reads every branch for names that mean nothing, and then writes every
// kind of letter for each of some sample positions.
func Proofread(own fs.FS, samples []Game) error {
	builtIn, errBuiltIn := readTree(BuiltIn())
	club, err := readTree(own)
	if err = errors.Join(err, errBuiltIn); err != nil {
		return err
	}
	p := &proofreader{builtIn: builtIn, club: club, fields: map[string]bool{}, seen: map[reflect.Type]bool{}, used: map[string]bool{}}
	for _, known := range []any{sheet{}, block{}, webPage{}} {
		p.learn(reflect.TypeOf(known))
	}
	for _, function := range gameFunctions {
		p.learn(reflect.TypeOf(function))
	}
	for _, g := range samples {
		p.learn(reflect.TypeOf(g.View))
	}
	if err := p.read(); err != nil {
		return err
	}
	set, err := Load(own)
	if err != nil {
		return err
	}
	return set.rehearse(samples)
}

type proofreader struct {
	builtIn, club []source
	// fields holds the name of every field and method that any template could reach.
	fields map[string]bool
	seen   map[reflect.Type]bool
	// used holds the templates that the club's own call on.
	used   map[string]bool
	faults []error
}

func (p *proofreader) learn(t reflect.Type) {
	if t == nil || p.seen[t] {
		return
	}
	p.seen[t] = true
	for _, receiver := range []reflect.Type{t, reflect.PointerTo(t)} {
		for method := range receiver.Methods() {
			p.fields[method.Name] = true
			p.learn(method.Type)
		}
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		p.learn(t.Elem())
	case reflect.Func:
		for out := range t.Outs() {
			p.learn(out)
		}
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() {
				p.fields[field.Name] = true
				p.learn(field.Type)
			}
		}
	default:
	}
}

// defined reports whether any of some files gives a template that one folder's could call.
func defined(sources []source, rules, name string, isHTML bool) bool {
	return slices.ContainsFunc(sources, func(src source) bool {
		return src.isHTML == isHTML && (src.rules == "" || src.rules == rules) && src.trees[name] != nil
	})
}

func (p *proofreader) read() error {
	for _, src := range p.club {
		if !slices.ContainsFunc(p.builtIn, func(b source) bool { return b.rules == src.rules }) {
			p.faults = append(p.faults, fmt.Errorf("%s: no game's templates are in a folder called %s", src.path, src.rules))
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(src.trees)) {
			p.walk(src, src.trees[name], src.trees[name].Root)
		}
	}
	for _, src := range p.club {
		for _, name := range slices.Sorted(maps.Keys(src.trees)) {
			if !p.used[name] && !defined(p.builtIn, src.rules, name, src.isHTML) && p.faults == nil {
				return fmt.Errorf("%s: %q replaces no template of this folder and kind of file, and nothing calls it%s", src.path, name, p.original(name))
			}
		}
	}
	return errors.Join(p.faults...)
}

// original says where the built-in template of a name is, if there is one.
func (p *proofreader) original(name string) string {
	if i := slices.IndexFunc(p.builtIn, func(src source) bool { return src.trees[name] != nil }); i >= 0 {
		return "; the built-in one is in " + p.builtIn[i].path
	}
	return ""
}

func (p *proofreader) walk(src source, tree *parse.Tree, node parse.Node) {
	var fields []string
	fault := func(format string, args ...any) {
		where, _ := tree.ErrorContext(node)
		p.faults = append(p.faults, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
	}
	call := func(name string, isHTML bool) {
		p.used[name] = true
		if !defined(slices.Concat(p.builtIn, p.club), src.rules, name, isHTML) {
			fault("there is no template called %q", name)
		}
	}
	switch n := node.(type) {
	case *parse.FieldNode:
		fields = n.Ident
	case *parse.VariableNode:
		fields = n.Ident[1:]
	case *parse.ChainNode:
		fields = n.Field
	case *parse.TemplateNode:
		call(n.Name, src.isHTML)
	case *parse.CommandNode:
		if name, ok := n.Args[min(1, len(n.Args)-1)].(*parse.StringNode); ok && slices.Contains([]string{"words", "prose"}, n.Args[0].String()) {
			call(name.Text, false)
		}
	}
	for _, field := range fields {
		if p.fields[field] {
			continue
		}
		if near, ok := spelling.Nearest(field, slices.Sorted(maps.Keys(p.fields))); ok {
			fault("nothing has a field called %s; did you mean %s?", field, near)
		} else {
			fault("nothing has a field called %s", field)
		}
	}
	for _, child := range branches(node) {
		p.walk(src, tree, child)
	}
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
	if fork != nil && fork.ElseList != nil {
		return []parse.Node{fork.Pipe, fork.List, fork.ElseList}
	} else if fork != nil {
		return []parse.Node{fork.Pipe, fork.List}
	}
	return children
}
