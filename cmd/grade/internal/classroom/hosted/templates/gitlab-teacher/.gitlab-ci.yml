verify:
  image: golang:@GO@
  interruptible: true
  timeout: 60m
  variables:
    GRADE_CACHE: $CI_PROJECT_DIR/.grade-cache
    GOCACHE: $CI_PROJECT_DIR/.grade-cache/go
  cache:
    key: grade
    paths: [.grade-cache]
    when: always
  script:
    - chmod +x .grade/grade
    - .grade/grade verify --mutate --course . --format text --format junit=grade-report.xml @FLAGS@
  artifacts:
    when: always
    reports:
      junit: grade-report.xml
