# As .gitlab-ci.yml. Each job runs only in the kind of repository that it is for.
default:
  # This image has Python, gcc and g++. For Java, install default-jdk-headless first.
  image: node:20-bookworm
  before_script:
    - npm install --global ./tools/aval-judge.tgz
  artifacts:
    when: always
    reports:
      junit: aval.xml

verify:
  rules:
    - exists: [suite.yaml, "suites/**/*.yaml"]
  script:
    - aval verify --junit aval.xml

check:
  rules:
    - exists: [assignment.zip]
  script:
    - aval check assignment.zip --junit aval.xml
