package codebase

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

// maxMethods counts those that a type gets by embedding too, since its readers must know them all.
const maxMethods = 60

func TestHeadersHaveNoSideEffects(t *testing.T) { reportEach(t, sideEffectsInHeaders(repository(t))) }

func TestNoTypeHasTooManyMethods(t *testing.T) { reportEach(t, oversizedTypes(repository(t))) }

func TestEveryPackageSaysWhatItDoes(t *testing.T) { reportEach(t, undocumentedPackages(repository(t))) }

// sideEffectsInHeaders finds each if and switch whose header does more than declare variables, or set the err that it tests.
func sideEffectsInHeaders(files []sourceFile) []string {
	var found []string
	for _, file := range files {
		for node := range ast.Preorder(file.File) {
			var header ast.Stmt
			var condition ast.Expr
			switch n := node.(type) {
			case *ast.IfStmt:
				header = n.Init
				condition = n.Cond
			case *ast.SwitchStmt:
				header = n.Init
			case *ast.TypeSwitchStmt:
				header = n.Init
			}
			if header != nil && !isPlainHeader(header, condition) {
				found = append(found, fmt.Sprint(file.positions.Position(header.Pos()), ": give this statement a line of its own"))
			}
		}
	}
	return found
}

func isPlainHeader(header ast.Stmt, condition ast.Expr) bool {
	assignment, ok := header.(*ast.AssignStmt)
	if !ok {
		return false
	}
	if assignment.Tok == token.DEFINE {
		return true
	}
	return len(assignment.Lhs) == 1 && isErr(assignment.Lhs[0]) && startsWithErr(condition)
}

func isErr(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "err"
}

func startsWithErr(condition ast.Expr) bool {
	binary, ok := condition.(*ast.BinaryExpr)
	return ok && (isErr(binary.X) || startsWithErr(binary.X))
}

// declaredType is what the source says of one type. Types are named as "folder.Name".
type declaredType struct{ methods, embeds []string }

func oversizedTypes(files []sourceFile) []string {
	types := declaredTypes(files)
	var found []string
	for _, name := range slices.Sorted(maps.Keys(types)) {
		methods := map[string]bool{}
		collectMethods(types, name, methods, map[string]bool{})
		if len(methods) > maxMethods {
			found = append(found, fmt.Sprintf("%s has %d methods; divide its job", name, len(methods)))
		}
	}
	return found
}

func collectMethods(types map[string]declaredType, name string, methods, seen map[string]bool) {
	if seen[name] {
		return
	}
	seen[name] = true
	for _, method := range types[name].methods {
		methods[method] = true
	}
	for _, embedded := range types[name].embeds {
		collectMethods(types, embedded, methods, seen)
	}
}

// declaredTypes leaves out tests, whose harnesses embed what they drive.
func declaredTypes(files []sourceFile) map[string]declaredType {
	types := map[string]declaredType{}
	add := func(name string, more declaredType) {
		t := types[name]
		t.methods = append(t.methods, more.methods...)
		t.embeds = append(t.embeds, more.embeds...)
		types[name] = t
	}
	for _, file := range files {
		if file.isTest {
			continue
		}
		for node := range ast.Preorder(file.File) {
			switch n := node.(type) {
			case *ast.FuncDecl:
				if n.Recv != nil {
					add(typeName(file, n.Recv.List[0].Type), declaredType{methods: []string{n.Name.Name}})
				}
			case *ast.TypeSpec:
				add(typeName(file, n.Name), describeType(file, n.Type))
			}
		}
	}
	return types
}

func describeType(file sourceFile, e ast.Expr) declaredType {
	var fields []*ast.Field
	isInterface := false
	switch body := e.(type) {
	case *ast.StructType:
		fields = body.Fields.List
	case *ast.InterfaceType:
		fields = body.Methods.List
		isInterface = true
	}
	var t declaredType
	for _, field := range fields {
		if field.Names == nil {
			t.embeds = append(t.embeds, typeName(file, field.Type))
		} else if isInterface {
			t.methods = append(t.methods, field.Names[0].Name)
		}
	}
	return t
}

// typeName returns "folder.Name" for a named type, or for a pointer to one.
func typeName(file sourceFile, e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return file.pkg + "." + e.Name
	case *ast.StarExpr:
		return typeName(file, e.X)
	case *ast.IndexExpr:
		return typeName(file, e.X)
	case *ast.IndexListExpr:
		return typeName(file, e.X)
	case *ast.SelectorExpr:
		for _, spec := range file.Imports {
			name := path.Base(importPath(spec))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == fmt.Sprint(e.X) {
				return strings.TrimPrefix(importPath(spec), module) + "." + e.Sel.Name
			}
		}
	}
	return ""
}

func undocumentedPackages(files []sourceFile) []string {
	documented := map[string]bool{}
	for _, file := range files {
		opens := file.Name.Name == "main" || strings.HasPrefix(file.Doc.Text(), "Package "+file.Name.Name+" ")
		documented[file.pkg] = documented[file.pkg] || !file.isTest && file.Doc != nil && opens
	}
	var found []string
	for _, pkg := range slices.Sorted(maps.Keys(documented)) {
		if !documented[pkg] {
			found = append(found, pkg+" has no package comment")
		}
	}
	return found
}

func TestASideEffectInAHeaderIsFound(t *testing.T) {
	for statement, want := range map[string]int{
		"if n++; n > 1 {}":                      1,
		"if a.b = c; d {}":                      1,
		"if save(); done {}":                    1,
		"if err = save(); done {}":              1,
		"if x, err = load(); err != nil {}":     1,
		"if a {} else if save(); b {}":          1,
		"switch n += 2; n {}":                   1,
		"switch save(); x.(type) {}":            1,
		"if err := save(); err != nil {}":       0,
		"if err = save(); err != nil && a {}":   0,
		"switch n := count(); n {}":             0,
		"for n = 0; n < 3; n++ { if n > 1 {} }": 0,
	} {
		files := example(t, map[string]string{"a.go": "package p\nfunc f() {" + statement + "}"})
		if found := sideEffectsInHeaders(files); len(found) != want {
			t.Errorf("%s gave %q", statement, found)
		}
	}
}

func TestATypeWithTooManyMethodsIsFound(t *testing.T) {
	full := "package a\ntype Full struct{}\n"
	for n := range maxMethods {
		full += fmt.Sprintf("func (*Full) M%d() {}\n", n)
	}
	found := oversizedTypes(example(t, map[string]string{
		"a/a.go": full,
		"b/b.go": `package b
			import "` + module + `a"
			type embeds struct{ *a.Full }
			func (embeds) OneMore() {}
			type holds struct{ full *a.Full }
			func (holds) OneMore() {}`,
	}))
	if len(found) != 1 || !strings.HasPrefix(found[0], "b.embeds has 61 methods") {
		t.Errorf("got %q", found)
	}
}

func TestAPackageWithNoCommentIsFound(t *testing.T) {
	found := undocumentedPackages(example(t, map[string]string{
		"a/a.go":      "package a",
		"a/doc.go":    "// Package a adds.\npackage a",
		"b/b.go":      "// Copyright nobody.\npackage b",
		"b/b_test.go": "// Package b is tested.\npackage b",
	}))
	if !slices.Equal(found, []string{"b has no package comment"}) {
		t.Errorf("got %q", found)
	}
}
