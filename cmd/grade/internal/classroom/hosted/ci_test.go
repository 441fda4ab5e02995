package hosted

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

const courseRepo = "--course-repo=school/go/course"

// A ciJob runs the one job of a workflow or pipeline on a repository.
type ciJob func(t *testing.T, repo string) (log string, status int)

// lendGoCache makes the folder that a job uses for Go's cache a link to the real one.
func lendGoCache(t *testing.T, dir string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o777))
	must(t, os.Symlink(goCache(), dir+"/go"))
}

// gitHubJob runs a workflow's scripts, and stands in for actions/checkout.
func gitHubJob(t *testing.T, workflow, courseDir string) ciJob {
	var parsed struct {
		Jobs map[string]struct {
			Steps []struct {
				Uses, Run string
				With      map[string]string
			}
		}
	}
	must(t, yaml.Unmarshal([]byte(read(t, workflow)), &parsed))
	temp := t.TempDir()
	lendGoCache(t, temp+"/cache")
	return func(t *testing.T, repo string) (log string, status int) {
		must(t, os.RemoveAll(temp+"/course"))
		m := newMachine("RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+temp+"/output", "GITHUB_STEP_SUMMARY="+temp+"/summary").in(t.TempDir())
		for _, job := range parsed.Jobs {
			for _, step := range job.Steps {
				switch {
				case step.With["repository"] == "school/go/course":
					m.mustRun(t, "git", "clone", "-q", courseDir, step.With["path"])
				case strings.HasPrefix(step.Uses, "actions/checkout@"):
					must(t, os.CopyFS(m.dir, os.DirFS(repo)))
				case step.Run != "" && status == 0:
					stdout, stderr, code := m.run(t, "bash", "-e", "-c", step.Run)
					log, status = log+stdout+stderr, code
				}
			}
		}
		return log, status
	}
}

// gitLabJob runs a pipeline's script. Git is told to find the server in a folder.
func gitLabJob(t *testing.T, pipeline, courseDir string) ciJob {
	var parsed map[string]struct {
		Variables map[string]string
		Script    []string
		Artifacts struct{ Reports struct{ JUnit string } }
	}
	must(t, yaml.Unmarshal([]byte(read(t, pipeline)), &parsed))
	kept := t.TempDir()
	lendGoCache(t, kept)
	return func(t *testing.T, repo string) (log string, status int) {
		m := newMachine("CI_SERVER_PROTOCOL=https", "CI_SERVER_HOST=gitlab.invalid", "CI_SERVER_PORT=443", "CI_JOB_TOKEN=token",
			"TMPDIR="+t.TempDir(), "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+courseDir+".insteadOf",
			"GIT_CONFIG_VALUE_0=https://gitlab-ci-token:token@gitlab.invalid:443/school/go/course.git").in(t.TempDir())
		must(t, os.CopyFS(m.dir, os.DirFS(repo)))
		must(t, os.Symlink(kept, m.dir+"/.grade-cache"))
		for _, job := range parsed {
			for name, value := range job.Variables {
				m.env = append(m.env, name+"="+strings.ReplaceAll(value, "$CI_PROJECT_DIR", m.dir))
			}
			stdout, stderr, code := m.run(t, "bash", "-e", "-c", strings.Join(job.Script, "\n"))
			log, status = stdout+stderr, code
			if junit := job.Artifacts.Reports.JUnit; junit != "" && !strings.Contains(read(t, filepath.Join(m.dir, junit)), "<testcase") {
				t.Errorf("%s holds no test", junit)
			}
		}
		return log, status
	}
}

var ciServices = []struct {
	name, student, teacher string
	job                    func(t *testing.T, file, courseDir string) ciJob
}{
	{"github", ".github/workflows/grade.yml", ".github/workflows/verify.yml", gitHubJob},
	{"gitlab", ".gitlab-ci.yml", ".gitlab-ci.yml", gitLabJob},
}

func TestStudentsCI(t *testing.T) {
	t.Parallel()
	testenv.NeedPrograms(t, "git", "bash")
	for _, service := range ciServices {
		t.Run(service.name, func(t *testing.T) {
			out := setUp(t, service.name+"-student", "", courseRepo, quickSandbox())
			checkPublic(t, out)
			newMachine().in(out+"/course").mustRun(t, "sh", "-c",
				"git init -q && git -c core.compression=0 add . && git -c user.name=t -c user.email=t@example.com commit -qm course")
			job := service.job(t, filepath.Join(out, "student", service.student), out+"/course")

			deleted := sample{name: "deleted"}
			for _, s := range append(slices.Clone(samples), deleted) {
				repo := t.TempDir()
				put(t, repo+"/cases/two_fer.yaml", "cases: [{run: '1', want: 1}]\n")
				if s != deleted {
					put(t, repo+"/exercises/two_fer/two_fer.go", s.source)
				}
				log, status := job(t, repo)
				if passed := s.visible == 4; (status == 0) != passed || status > 1 || !strings.Contains(log, fmt.Sprint(s.visible, "/4")) {
					t.Errorf("%s: want %v of 4 points, got exit status %d and\n%s", s.name, s.visible, status, log)
				}
				checkFeedback(t, s, log)
				if service.name == "github" && s.name == "wrong" && !strings.Contains(log, "::error file=exercises/two_fer/two_fer.go,line=3,") {
					t.Errorf("no annotation on the student's line:\n%s", log)
				}
			}
		})
	}
}

func TestTeachersCI(t *testing.T) {
	t.Parallel()
	testenv.NeedPrograms(t, "bash")
	for _, service := range ciServices {
		t.Run(service.name, func(t *testing.T) {
			repo := setUp(t, service.name+"-teacher", "")
			writeCourse(t, repo)
			job := service.job(t, filepath.Join(repo, service.teacher), "")
			if log, status := job(t, repo); status != 0 || !strings.Contains(log, "mutant") {
				t.Errorf("a sound course: exit status %d\n%s", status, log)
			}
			put(t, repo+"/reference/two_fer/two_fer.go", samples[1].source)
			if log, status := job(t, repo); status != 1 {
				t.Errorf("a wrong reference: exit status %d\n%s", status, log)
			}
		})
	}
}

func TestWorkflowsPassActionlint(t *testing.T) {
	t.Parallel()
	testenv.NeedPrograms(t, "actionlint")
	own, err := filepath.Glob("../../../../../.github/workflows/*.yml")
	if err != nil || len(own) == 0 {
		t.Fatal("this repository's workflows are not found", err)
	}
	newMachine().mustRun(t, append([]string{
		"actionlint",
		filepath.Join(setUp(t, "github-student", "", courseRepo, "--min-score=80%", "--lang=nl"), "student", ciServices[0].student),
		filepath.Join(setUp(t, "github-teacher", "", "--exercise=two_fer"), ciServices[0].teacher),
	}, own...)...)
}
