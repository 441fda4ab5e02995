package compile

import (
	"context"
	"errors"
	"go/scanner"
	"go/token"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	maxRounds      = 16
	maxDiagnostics = 50
	// maxPerDeclaration leaves room to say what is wrong with the others.
	maxPerDeclaration = 10
	// maxSharedBytes bounds the code and the variables that a submission may
	// bring into a program that others run too.
	maxSharedBytes = 1 << 20
)

// A build is the work on one submission.
type build struct {
	*Compiler
	*Package
	fset     *token.FileSet
	drafts   []*draft
	supplied map[string]bool // the names that were taken from the skeleton
	removed  map[string]bool // the names whose declarations were taken out
	round    int
}

// run compiles and mends in turns. The grader's own type checker sees only
// source that the compiler, within its limits, has just accepted.
func (b *build) run(ctx context.Context) error {
	if err := b.start(ctx); err != nil || b.Failed {
		return err
	}
	for ; b.round < maxRounds && !b.Failed; b.round++ {
		b.supplyMissing()
		rejection, err := rejected(b.compileDrafts(ctx))
		switch {
		case err != nil:
			return err
		case rejection != nil:
			b.mend(rejection)
		case b.Source.Pkg != nil:
			return b.finish()
		default:
			drafts := len(b.drafts)
			if err := b.conform(ctx); err != nil {
				return err
			}
			if !b.edited(drafts) {
				return b.finish()
			}
		}
		if b.applyEdits() != nil {
			break
		}
	}
	b.Failed = true
	if len(b.Diagnostics) == 0 && b.Reason.IsZero() {
		b.Reason = i18n.T("The code does not compile.", "De code compileert niet.")
	}
	return nil
}

// edited reports whether there is anything to compile beyond so many drafts as they are.
func (b *build) edited(drafts int) bool {
	return len(b.drafts) > drafts || slices.ContainsFunc(b.drafts, func(d *draft) bool { return len(d.edits) > 0 })
}

func (b *build) start(ctx context.Context) error {
	b.fset = token.NewFileSet()
	var mistakes scanner.ErrorList
	for i, file := range b.submission.Files {
		d := &draft{name: diskName(i), text: file.Data}
		b.drafts = append(b.drafts, d)
		if list, ok := errors.AsType[scanner.ErrorList](d.parse(b.fset)); ok {
			mistakes = append(mistakes, list[0])
			continue
		}
		b.enforcePolicy(d)
		// Any package name will do, and none may show in what is printed.
		if d.file.Name.Name != b.plan.Package {
			d.replace(d.file.Name.Pos(), d.file.Name.End(), b.plan.Package)
		}
	}
	if len(mistakes) > 0 {
		return b.reportSyntax(ctx, mistakes)
	}
	return b.applyEdits()
}

// reportSyntax prefers the compiler's words, which the student's editor shows too.
func (b *build) reportSyntax(ctx context.Context, found scanner.ErrorList) error {
	b.Failed = true
	var files []course.File
	for _, d := range b.drafts {
		files = append(files, course.File{Name: d.name, Data: d.text})
	}
	rejection, err := rejected(b.compileFiles(ctx, files, toolchain.Package{Path: b.Path, Dir: b.dir, Out: b.archive()}))
	if err != nil {
		return err
	}
	for _, e := range found {
		message := toolchain.Message{Pos: diag.Pos{File: e.Pos.Filename, Line: e.Pos.Line, Col: e.Pos.Column}, Text: "syntax error: " + e.Msg}
		if rejection != nil {
			// Only a file's first: the others mostly follow from it.
			i := slices.IndexFunc(rejection.Messages, func(m toolchain.Message) bool { return m.Pos.File == e.Pos.Filename })
			if i >= 0 && !strings.Contains(rejection.Messages[i].Text, "could not import") {
				message = rejection.Messages[i]
			}
		}
		b.reportCompiler(message, "")
	}
	return nil
}

func (b *build) applyEdits() error {
	for _, d := range b.drafts {
		if d.apply() {
			if err := d.parse(b.fset); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *build) compileDrafts(ctx context.Context) error {
	files := []course.File{{Name: "glue.go", Data: append(glueHead(b.plan.Package, b.Path), b.glueTail()...)}}
	b.imports = nil
	for _, d := range b.drafts {
		files = append(files, course.File{Name: d.name, Data: d.text})
		b.imports = append(b.imports, importsOf(d.file)...)
	}
	archives, err := b.resolve(ctx, b.imports)
	if err != nil {
		return err
	}
	return b.compileFiles(ctx, files, toolchain.Package{
		Path: b.Path, Dir: b.dir, TrimTo: plan.SourceFolder, Imports: archives, Out: b.archive(),
	})
}

func (b *build) finish() error {
	info, err := os.Stat(b.archive())
	if err != nil {
		return err
	}
	b.SelfContained = b.Source.selfContained(b.isProgram())
	size := info.Size()
	if b.Bundled() {
		size /= bundleSize
	}
	b.Shareable = size < maxSharedBytes && b.Source.variableBytes() < maxSharedBytes && sharesImports(b.imports) &&
		!b.Source.uses("NewAt", "SliceAt", "UnsafePointer") && !b.Source.exportsFunctionVariable()
	return nil
}

// sharesImports reports whether linking these packages in changes nothing for others.
func sharesImports(paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool { return !plan.SelfContained(path) && path != "os" && path != "log" })
}

// report adds a diagnostic, and returns it to be filled in further.
func (b *build) report(pos diag.Pos, function string, message i18n.Text) *result.Diagnostic {
	if len(b.Diagnostics) >= maxDiagnostics {
		return &result.Diagnostic{}
	}
	d := result.Diagnostic{Location: b.Locate(pos), Message: message}
	d.Function = function
	b.Diagnostics = append(b.Diagnostics, d)
	return &b.Diagnostics[len(b.Diagnostics)-1]
}

func (b *build) reportCompiler(m toolchain.Message, function string) *result.Diagnostic {
	const longest = 1000
	text := strings.ReplaceAll(b.Unqualified(m.Text[:min(len(m.Text), longest)]), plan.OwnPrefix, "")
	text = regexp.MustCompile(`\S*\b\d+\.go:`).ReplaceAllStringFunc(text, func(mention string) string {
		return b.Locate(diag.Pos{File: path.Base(strings.TrimSuffix(mention, ":")), Line: 1}).File + ":"
	})
	d := b.report(m.Pos, function, i18n.Verbatim(text))
	d.Help = compilerHelp(text, d.Source)
	return d
}
