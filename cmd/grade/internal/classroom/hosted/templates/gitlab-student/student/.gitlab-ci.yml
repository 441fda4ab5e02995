grade:
  image: golang:@GO@
  interruptible: true
  timeout: 20m
  variables:
    GRADE_CACHE: $CI_PROJECT_DIR/.grade-cache
    GOCACHE: $CI_PROJECT_DIR/.grade-cache/go
  cache:
    key: grade
    paths: [.grade-cache]
    when: always
  script:
    # The cases, the skeletons and grade itself come from the teacher.
    - course=$(mktemp -d)
    - git clone --quiet --depth 1 "$CI_SERVER_PROTOCOL://gitlab-ci-token:$CI_JOB_TOKEN@$CI_SERVER_HOST:$CI_SERVER_PORT/@REPOSITORY@.git" "$course"
    - chmod +x "$course/.grade/grade"
    - rm -f grade-report.xml
    - |
      "$course/.grade/grade" autograde folder . --course "$course" --time 15m --format text --format junit=grade-report.xml @FLAGS@
  artifacts:
    when: always
    reports:
      junit: grade-report.xml
