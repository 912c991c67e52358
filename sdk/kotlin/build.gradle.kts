plugins {
    kotlin("jvm") version "2.3.20"
    `java-library`
    `maven-publish`
}

group = "turnpost"
version = "0.3.0"

repositories {
    mavenCentral()
}

kotlin {
    explicitApi()
    jvmToolchain(17)
}

dependencies {
    api("org.jetbrains.kotlinx:kotlinx-coroutines-core:1.10.2")
    api("org.jetbrains.kotlinx:kotlinx-serialization-json:1.9.0")
    // The source is written against OkHttp 3, and version 4 keeps its binary interface.
    compileOnly("com.squareup.okhttp3:okhttp:3.14.9")
    runtimeOnly("com.squareup.okhttp3:okhttp:4.12.0")
}

tasks.jar {
    from(files("CHANGELOG.md", "LICENSE")) { into("META-INF/turnpost") }
}

publishing {
    publications {
        create<MavenPublication>("maven") {
            from(components["java"])
            pom {
                licenses {
                    license {
                        name.set("Apache-2.0")
                        url.set("https://www.apache.org/licenses/LICENSE-2.0.txt")
                    }
                }
            }
        }
    }
}
