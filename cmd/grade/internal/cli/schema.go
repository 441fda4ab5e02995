package cli

import (
	"io"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/course/casefile"
)

func init() { commands = append(commands, schemaCommand) }

func schemaCommand(a *app) *cobra.Command {
	var term bool
	cmd := &cobra.Command{
		Use:     "schema",
		GroupID: forTeachers,
		Short:   a.lang.T("Print the JSON Schema of case files", "Druk het JSON Schema van testbestanden af"),
		Long: `Print the JSON Schema of case files, for completion and checks in an editor.

Save it beside the case files, and start each of them with this line:

  # yaml-language-server: $schema=grade.schema.json`,
		Example:           "  grade schema > cases/grade.schema.json\n  grade schema --term > term.schema.json",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			schema := casefile.Schema
			if term {
				schema = policy.Schema
			}
			_, err := io.WriteString(a.stdout, schema)
			return err
		},
	}
	cmd.Flags().BoolVar(&term, "term", false,
		a.lang.T("print that of term files instead", "druk dat van bestanden voor --term af"))
	return cmd
}
