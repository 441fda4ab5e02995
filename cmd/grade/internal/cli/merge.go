package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/batch"
)

func init() { commands = append(commands, mergeCommand) }

func mergeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "merge DIR... --out DIR",
		GroupID: forTeachers,
		Short:   a.lang.T("Join the shards of a batch", "Voeg de delen van een batch samen"),
		Long: a.lang.T(`Join the shards of a batch into what one run would have written.

Each DIR is the --out of a grade batch --shard I/N. The shards carry the code,
the gradebook and their settings along, so neither the course nor Go is needed.
Shards that are missing, repeated or from another run are refused.`,
			`Voeg de delen van een batch samen tot wat één batch geschreven zou hebben.

Elke DIR is de --out van een grade batch --shard I/N. De delen bevatten de code,
het puntenboek en hun instellingen, dus de cursus en Go zijn niet nodig.
Delen die ontbreken, dubbel zijn of bij een andere batch horen, worden geweigerd.`),
		Example: "  grade merge shards/* --out marks",
	}
	f := a.classFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if cmd.Flags().Changed("lang") {
			f.settings.Lang = a.lang
		}
		return f.merge(cmd.Context(), dirs)
	}
	return cmd
}

func (f *classFlags) merge(ctx context.Context, dirs []string) error {
	if len(dirs) == 0 {
		return errors.New("merge takes the folders of the shards; see grade merge --help")
	}
	out, err := f.open()
	if err != nil {
		return err
	}
	defer out.Close()
	c, err := f.openCache()
	if err != nil {
		return err
	}
	scratch, err := c.TempDir()
	if err != nil {
		return err
	}
	run, err := batch.Merge(ctx, dirs, out, scratch)
	if err != nil {
		return err
	}
	return f.deliver(ctx, run, out)
}
